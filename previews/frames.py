"""What goes into the sandboxed frame, for an HTML file or a PDF."""

from django.http import HttpResponse
from django.template.loader import render_to_string

from core.text import excerpt_of
from previews import pdfs
from previews.kinds import Kind, kind_of
from previews.showing import is_too_large
from previews.sources import Source
from previews.webpages import self_contained

# `sandbox` is in the header as well as on the frame, so that the address has no origin when it is opened by itself.
_HEADERS = {
    "Content-Security-Policy": (
        "sandbox; default-src 'none'; style-src 'unsafe-inline' data:; img-src data:; font-src data:; "
        "media-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
    "X-Frame-Options": "SAMEORIGIN",
    "X-DNS-Prefetch-Control": "off",
    "Referrer-Policy": "no-referrer",
}


def frame_for(source: Source, path: str) -> HttpResponse:
    size, kind = source.size(path), kind_of(path)
    if is_too_large(path, size):
        return notice("This file is too large to show here. Download it to open it.")
    if kind is Kind.PDF:
        if drawn := pdfs.pages_of(source, path):
            return _framed(render_to_string("previews/pdf.html", drawn))
        return notice("This PDF cannot be shown. It may be damaged, or need a password. Download it to open it.")
    if kind is Kind.HTML and (excerpt := excerpt_of(source.open(path), size)):
        return _framed(self_contained(excerpt.text, source=source, path=path))
    return notice("This file cannot be shown here. Download it to open it.")


def notice(message: str, *, status: int = 200) -> HttpResponse:
    """The usual error page refuses to be framed, and would leave the frame blank."""
    return _framed(render_to_string("previews/notice.html", {"message": message}), status)


def _framed(html: str, status: int = 200) -> HttpResponse:
    return HttpResponse(html.encode(errors="replace"), status=status, headers=_HEADERS)
