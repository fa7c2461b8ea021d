import os

from django import template

from agents.pages import page_url
from runs.documents.document import Document

register = template.Library()


@register.simple_tag(takes_context=True)
def document_url(context: template.Context, document: Document) -> str:
    return page_url(context["request"], "document", document.source.key, path=os.fsencode(document.path))
