"""Splits a human goal's briefing into its labelled sections. Nothing is dropped."""

import re
from dataclasses import dataclass

_OTHER_SPELLINGS = {
    "Headline": (),
    "Why this matters": ("Why",),
    "When / Where": (),
    "What you need on hand": ("What you need",),
    "Next physical action": ("Next action",),
    "Definition of done": ("Done", "Done when"),
    "Agent has prepared": ("Agent prepared", "Hermes prepared", "Hermes has prepared"),
    "Time-box": (),
}
LABELS = tuple(_OTHER_SPELLINGS)

# Numbers, bullets, heading marks and bold may stand around a label.
_LABELLED_LINE = re.compile(
    r"[\s#>*_•+-]{0,20}(?:\d{1,2}[.)][\s*_]{0,8})?(?P<label>[A-Za-z][A-Za-z /-]{1,30})[*_]{0,3}:"
    r"(?:[*_]{2,3}(?=\s|$))?(?P<rest>.*)"
)


def _letters(label: str) -> str:
    return re.sub("[^a-z]", "", label.lower())


_LABEL_BY_LETTERS = {
    _letters(spelling): label for label, others in _OTHER_SPELLINGS.items() for spelling in (label, *others)
}


@dataclass(frozen=True)
class Section:
    label: str
    text: str

    def __str__(self) -> str:
        is_list = self.text.startswith(("- ", "* ", "• ", "1. "))
        return f"{self.label}:" + ("\n" if is_list else " ") + self.text


@dataclass(frozen=True)
class Briefing:
    lead_in: str
    sections: tuple[Section, ...]

    @property
    def missing_labels(self) -> list[str]:
        present = {section.label for section in self.sections}
        return [label for label in LABELS if label not in present]

    def __str__(self) -> str:
        return "\n".join(part.rstrip() for part in (self.lead_in, *map(str, self.sections)) if part)


def parse(text: str) -> Briefing:
    lead_in: list[str] = []
    sections: list[tuple[str, list[str]]] = []
    for line in text.splitlines():
        match = _LABELLED_LINE.fullmatch(line)
        if match and (label := _LABEL_BY_LETTERS.get(_letters(match["label"]))):
            sections.append((label, [match["rest"]]))
        else:
            (sections[-1][1] if sections else lead_in).append(line)
    return Briefing(
        "\n".join(lead_in).strip(), tuple(Section(label, "\n".join(lines).strip()) for label, lines in sections)
    )
