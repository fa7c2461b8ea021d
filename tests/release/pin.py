"""Pins the release that is checked out: `.venv/bin/python -m tests.release.pin NAME`.

It writes `tests/release/pinned/NAME/`, and the tests beside this file hold every folder there. Run it on the released
commit, after adding what is new to `scenario.py` and `addresses.py`. Never edit or remake a release's folder.
"""

import html
import json
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release import addresses, fact_file, freezing, interface, scenario
from tests.release.opened import PINNED, events_at
from tests.release.stand_ins import unstarted_rig

COMMANDS = ("serve", "runserver", "status", "tick", "token", "lock", "doctor", "mcp")


def pin(target):
    target.mkdir(parents=True)
    with TemporaryDirectory() as folder, unstarted_rig(Path(folder)) as rig:
        server = rig.server.start()
        shown = json.dumps(_shown(server, scenario.play(rig)), indent=1, ensure_ascii=False)
        (target / "shown.json").write_text(freezing.with_placeholders(shown, server) + "\n", encoding="utf-8")
        fact_file.write(target / "api.txt", interface.api(server))
        fact_file.write(target / "mcp.txt", interface.mcp_tools(server))
        fact_file.write(target / "commands.txt", interface.commands(server, COMMANDS))
        server.stop()
        freezing.freeze(server, target / "stored")


def _shown(server, ids):
    def each(templates):
        return [template.format(**ids) for template in templates]

    browser, key = server.unlocked_client()
    return {
        "ids": ids,
        "browser": {"cookies": dict(browser.cookies), "key": key},
        "answers": {url: server.operator.get(url).raise_for_status().json() for url in each(addresses.ANSWERS)},
        "drafts": [_without_dates(draft) for draft in _listed(server, "drafts")],
        "backups": _listed(server, "backups"),
        "streams": {url: events_at(server, url) for url in each(addresses.STREAMS)},
        "pages": {url.format(**ids): each(texts) for url, texts in addresses.PAGES.items()},
        "admin": _admin_pages(server),
    }


def _listed(server, kind):
    return server.operator.get(f"/__hermes_missions/{kind}").json()[kind]


def _without_dates(draft):
    """A draft's dates count from the moment at which it is read."""
    mission = {key: value for key, value in draft["mission"].items() if key not in ("created_at", "deadline_iso")}
    return {"draft_id": draft["draft_id"], "mission": mission}


def _admin_pages(server):
    """Every list with the names of its records, one record's page from each, and all those of the activity log."""
    index = server.operator.get("/admin/").text
    pages = {url: [] for url in re.findall(r'href="(/admin/\w+/)"', index)}
    for listing in sorted(set(re.findall(r'href="(/admin/\w+/\w+/)"', index))):
        records = re.findall(rf'href="({listing}[^/"]+/change/)">([^<]*)', server.operator.get(listing).text)
        assert records, f"The scenario stores nothing that {listing} lists."
        pages[listing] = sorted({html.unescape(name) for _, name in records})
        pages[records[0][0]] = [html.unescape(records[0][1])]
    for number, action, *texts in server.sql("SELECT id, action, summary, mission_id FROM missions_activity"):
        pages[f"/admin/missions/activity/{number}/change/"] = [action.replace("_", " ").title(), *texts]
    return pages


if __name__ == "__main__":
    pin(PINNED / sys.argv[1])
