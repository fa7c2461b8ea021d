"""Our dialect: CommonMark with tables, changed wherever it would drop or alter what the model wrote."""

from markdown_it import MarkdownIt

from chat.markdown import blocks, emphasis, links, tables, verbatim


def reply_parser() -> MarkdownIt:
    return (
        MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
        .enable(["table", "strikethrough", "linkify"])
        # An image would be fetched, a link's definition would be hidden, and `&lt;` would not read as written.
        .disable(["image", "reference", "entity"])
        .use(blocks.plugin)
        .use(emphasis.plugin)
        .use(links.plugin)
        .use(tables.plugin)
        .use(verbatim.plugin)
    )


PARSER = reply_parser()
