"""A PowerPoint file: each slide's text, tables, charts' figures, pictures and notes."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture

from previews.reading.model import Block, Part, Reading, Style, row_of
from previews.reading.package import Package
from previews.reading.pictures import Pictures


def read(file: Path) -> Reading:
    package = Package(file)
    pictures = Pictures()
    slides = [
        Part(f"Slide {number}", list(_on(slide, pictures)), is_slide=True, is_hidden=slide.element.get("show") == "0")
        for number, slide in enumerate(Presentation(package.for_a_library()).slides, start=1)
    ]
    return Reading(slides, package.contents(), pictures.drawn)


def _on(slide: Any, pictures: Pictures) -> Iterator[Block]:
    title = slide.shapes.title
    if title is not None and title.text.strip():
        yield Block(Style.HEADING, _text_of(title))
    for shape in _from_the_top(slide.shapes):
        if shape != title:
            yield from _in_shape(shape, pictures)
    notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    if notes is not None and notes.text.strip():
        yield Block(Style.NOTE, _text_of(notes))


def _from_the_top(shapes: Any) -> list[Any]:
    return sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0))


def _in_shape(shape: Any, pictures: Pictures) -> Iterator[Block]:
    if isinstance(shape, GroupShape):
        yield from (block for inner in _from_the_top(shape.shapes) for block in _in_shape(inner, pictures))
    elif isinstance(shape, Picture):
        content = b""
        # A picture may be only a link to a file elsewhere.
        with suppress(ValueError, KeyError):
            content = shape.image.blob
        yield pictures.block_for(content, "".join(shape.element.xpath("./p:nvPicPr/p:cNvPr/@descr")))
    elif getattr(shape, "has_table", False):
        for number, row in enumerate(shape.table.rows, start=1):
            yield row_of([_text_of(cell) for cell in row.cells], number=number)
    elif getattr(shape, "has_chart", False):
        yield from _figures_of(shape.chart)
    elif shape.has_text_frame:
        for paragraph in shape.text_frame.paragraphs:
            if text := _text_of(paragraph):
                style = Style.ITEM if shape.is_placeholder else Style.PARAGRAPH
                yield Block(style, text, paragraph.level + 1, marker="•" if shape.is_placeholder else "")


def _figures_of(chart: Any) -> Iterator[Block]:
    has_title = chart.has_title and chart.chart_title.has_text_frame
    yield Block(Style.PARAGRAPH, f"Chart: {_text_of(chart.chart_title.text_frame)}" if has_title else "Chart")
    # python-pptx does not know every kind of chart.
    with suppress(ValueError, NotImplementedError):
        for plot in chart.plots:
            yield row_of(["", *map(str, plot.categories)], number=1)
            for number, series in enumerate(plot.series, start=2):
                figures = ("" if value is None else f"{value:.15g}" for value in series.values)
                yield row_of([str(series.name), *figures], number=number)


def _text_of(holder: Any) -> str:
    """python-pptx gives a break inside a paragraph as a vertical tab."""
    return str(holder.text).replace("\v", "\n").strip()
