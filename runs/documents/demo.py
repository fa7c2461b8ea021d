"""The demo's documents folder and trash. They are on no disk."""

from datetime import timedelta

from django.utils import timezone

from previews.sources import MemorySource
from runs.documents.document import Document
from runs.documents.folder import KEY, Listing
from runs.documents.trash import TrashedFile

_FILES = {
    "Starter care sheet.md": """# Look after your starter

Take this home with your jar.

1. Keep 20 g of starter, and discard the rest.
2. Stir in **50 g of flour** and **50 g of water**.
3. Bake with it once it has doubled.

| Where it lives | Feed it |
|---|---|
| On the counter | Every day |
| In the fridge | Once a week |
""",
    "research/flour suppliers.csv": """Supplier,Flour,Price for 16 kg,Delivers
Canal Mill,Strong white,21.50,Tuesdays
Hill Farm,Wholemeal,24.00,Fridays
The Wholesaler,Strong white,18.90,Collect only
""",
    "poster.html": """<!doctype html>
<body style="margin: 0; padding: 10vw; background: #f7ecd9; color: #4a2c12; font: 1.25rem Georgia; text-align: center">
<h1>Bake your first sourdough</h1>
<p>One Saturday, eight seats, and a loaf to take home.</p>
""",
}


class SampleFolder(MemorySource):
    def __init__(self) -> None:
        super().__init__(KEY, {path: text.encode() for path, text in _FILES.items()})

    def listing(self) -> Listing:
        return Listing(
            [
                Document(self, path, self.version(path), timezone.now() - timedelta(days=age), size=self.size(path))
                for age, path in enumerate(self.files, start=1)
            ]
        )


def sample_trash() -> list[TrashedFile]:
    deleted_at = timezone.now() - timedelta(days=2)
    return [TrashedFile(str(int(deleted_at.timestamp()) * 10**9), "poster, first try.html", 412)]
