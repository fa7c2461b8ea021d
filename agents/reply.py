from collections.abc import Iterator

from agents.events import Reset, Text


class Reply:
    """Joins an agent's passages into one reply, with a blank line between them."""

    def __init__(self) -> None:
        self.length = 0
        self._passage: list[str] = []

    def add(self, text: str) -> Iterator[Text]:
        if not self._passage and (text := text.lstrip("\n")) and self.length:
            text = f"\n\n{text}"
        if text:
            self._passage.append(text)
            self.length += len(text)
            yield Text(text)

    def complete_with(self, whole: str) -> Iterator[Text | Reset]:
        """End the passage, which the agent says was `whole`. It may have streamed none of that, or a failed try."""
        streamed = "".join(self._passage).lstrip()
        whole = whole.strip()
        if streamed and whole.startswith(streamed):
            yield from self.add(whole.removeprefix(streamed))
        elif whole and whole != streamed.rstrip():
            yield from self.take_back(self.length - sum(map(len, self._passage)))
            yield from self.add(whole)
        self.end_passage()

    def end_passage(self) -> None:
        self._passage = []

    def take_back(self, to_length: int) -> Iterator[Reset]:
        self.end_passage()
        if self.length > to_length:
            yield Reset(self.length - to_length)
            self.length = to_length
