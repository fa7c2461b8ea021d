import os
from uuid import UUID

from django import template

from agents.pages import page_url
from runs.documents.document import Document
from runs.documents.folder import is_left_out
from runs.documents.lookup import NOW

register = template.Library()


@register.simple_tag(takes_context=True)
def document_url(context: template.Context, document: Document) -> str:
    return page_url(context["request"], "document", document.source.key, path=os.fsencode(document.path))


@register.filter
def folder_now(run_id: UUID) -> str:
    return f"{run_id}{NOW}"


@register.filter
def can_be_opened(path: str) -> bool:
    return not is_left_out(path)
