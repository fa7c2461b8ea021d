"""An HTML file, written out again so that it needs no other file and names no other host.

The frame's sandbox and policy already stop scripts and fetches. They do not stop a browser from opening a connection
ahead of time, which it does for `<link rel=preconnect>`, for a nested frame, and for a link under the pointer.
Every `<` in the result opens a tag that was written here, so it does not matter where a browser would have parsed the
original differently.
"""

import re
from html import escape
from html.parser import HTMLParser

from django.template.loader import render_to_string

from previews.assets import Assets
from previews.sources import Source

_NAME = re.compile("[a-z][a-z0-9:_.-]*")
_DROPPED_TAGS = {"base", "embed", "fencedframe", "frame", "iframe", "link", "meta", "object", "portal", "script"}
_DROPPED_ATTRIBUTES = {"action", "attributionsrc", "autofocus", "formaction", "ping", "srcdoc", "srcset", "target"}
_ADDRESSES = {"background", "href", "poster", "src", "xlink:href"}

Attributes = list[tuple[str, str | None]]


def self_contained(text: str, *, source: Source, path: str) -> str:
    """It ends with a note of what the preview leaves out, if anything."""
    assets = Assets(source)
    writer = _Writer(assets, path)
    # `close` is not called, because it takes quadratic time over unfinished tags. The line end flushes the last text.
    writer.feed(f"{text}\n")
    lacking = {"has_scripts": writer.has_scripts, "files_left_out": len(assets.left_out)}
    return "".join(writer.pieces) + render_to_string("previews/_left_out.html", lacking)


class _Writer(HTMLParser):
    def __init__(self, assets: Assets, path: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.has_scripts = False
        self._assets, self._path = assets, path
        self._last_opened = ""

    def handle_decl(self, decl: str) -> None:
        self.pieces.append("<!doctype html>")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read `<![` as a comment, where older Pythons raise.
        return self.parse_bogus_comment(i)

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._open(tag, attrs, ">")
        self._last_opened = tag

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        self._open(tag, attrs, "/>")

    def handle_endtag(self, tag: str) -> None:
        self._last_opened = ""
        if _is_kept(tag):
            self.pieces.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._last_opened == "style":
            self.pieces.append(_for_style_element(self._assets.css(data, base=self._path)))
        elif self._last_opened != "script":
            self.pieces.append(escape(data, quote=False))

    def _open(self, tag: str, attrs: Attributes, ending: str) -> None:
        # Of two attributes with one name, a browser takes the first.
        given = {name: value or "" for name, value in reversed(attrs)}
        self.has_scripts |= tag == "script" and "json" not in given.get("type", "")
        if tag == "link" and given.get("rel", "").lower().split() == ["stylesheet"]:
            css = self._assets.stylesheet(given.get("href", ""), base=self._path)
            self.pieces.append(f'<style media="{escape(given.get("media", "all"))}">{_for_style_element(css)}</style>')
        elif tag == "meta" and given.get("name") == "viewport":
            self.pieces.append('<meta name="viewport" content="width=device-width, initial-scale=1">')
        # An SVG animation could give a link its address back.
        elif _is_kept(tag) and "href" not in given.get("attributename", "").lower():
            written = "".join(f' {name}="{escape(value)}"' for name, value in self._attributes(tag, given).items())
            self.pieces.append(f"<{tag}{written}{ending}")

    def _attributes(self, tag: str, given: dict[str, str]) -> dict[str, str]:
        if tag == "img" and "src" not in given and (choices := given.get("srcset", "").split()):
            given["src"] = choices[0].rstrip(",")
        kept = {name: value for name, value in given.items() if _is_kept_attribute(name)}
        for name in _ADDRESSES & kept.keys():
            reference = kept.pop(name)
            if name.endswith("href") and tag not in ("image", "feimage"):
                # It still looks like a link, and its tooltip says where it would lead.
                kept |= {name: reference} if reference.startswith("#") else {name: "#-", "title": reference}
            elif address := self._assets.address(reference, base=self._path):
                kept[name] = address
        if "style" in kept:
            kept["style"] = self._assets.css(kept["style"], base=self._path)
        return kept


def _is_kept(tag: str) -> bool:
    return bool(_NAME.fullmatch(tag)) and tag not in _DROPPED_TAGS


def _is_kept_attribute(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name not in _DROPPED_ATTRIBUTES and not name.startswith("on")


def _for_style_element(css: str) -> str:
    """Escapes each `<` that could open a tag. The others are left, because media queries compare with them."""
    return re.sub("<(?=[A-Za-z/!?])", r"\\3c ", css)
