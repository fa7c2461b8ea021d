import pytest

from agents.hermes.mending import without_repeats


@pytest.mark.parametrize(
    ("pieces", "whole"),
    [
        (["Herons sta", "nd still."], "Herons stand still."),
        (["Herons sta", "Herons stand still."], "Herons stand still."),
        (["Herons", "Herons", "Herons"], "Herons"),
        (["Herons stand very sti", "Herons stand very quietly."], "Herons stand very quietly."),
        (["See. Herons stand very sti", "Herons stand very still."], "See. Herons stand very still."),
        (
            ["To install the package, back up. ", "To install the package on Linux"],
            "To install the package, back up. To install the package on Linux",
        ),
        (["It was a", "a heron."], "It was aa heron."),
        (["Herons stand", ""], "Herons stand"),
    ],
)
def test_what_was_said_twice_is_said_once(pieces, whole):
    assert without_repeats(pieces) == whole
