"""A page that mounts the chat as docs/chat.md says still works."""

import re
import sys
from pathlib import Path

PROGRAM = Path(__file__).with_name("program_with_a_page.py")


def test_mounted_panel_has_its_script_label_and_text(own_server):
    # With -P the script's own folder stays off the import path, where its neighbours could hide a library.
    server = own_server(program=sys.executable).start("-P", PROGRAM, "serve", "--no-browser")

    for address in ("/mounted", "/mounted?by=keywords"):
        page = server.operator.get(address)

        assert page.status_code == 200, server.log.read_text()
        assert "Heron" in page.text
        assert "It wades." in page.text
        assert server.operator.get(re.search(r'<script[^>]* src="([^"]+)"', page.text)[1]).status_code == 200
