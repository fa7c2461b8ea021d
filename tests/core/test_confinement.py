"""Each way of confining that Linux has, on scratch files, with real commands."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from core.confinement import methods, seatbelt
from core.confinement.agent import AgentsOwn
from core.confinement.blocked import blocked_folders
from core.confinement.rules import Access, Confinement
from tests.support.confinement import AS_ORDINARY_USER, ON_LINUX
from tests.support.documents import fill
from tests.support.folders import contents

pytestmark = pytest.mark.skipif(not ON_LINUX, reason="bubblewrap and Landlock are Linux's")


@pytest.fixture
def confinement(tmp_path):
    names = ("folder/code.py", "home/photos.txt", "home/.ssh/key", "home/.netrc", "state/token", "state/other/file")
    fill(tmp_path, dict.fromkeys(names, "theirs") | {"state/copy/code.py": "ours"})
    (tmp_path / "state/tmp").mkdir()
    return (
        Confinement(tmp_path / "state/tmp")
        .granting(Access.NONE, [tmp_path / name for name in ("state", "home/.ssh", "home/.netrc", "home/.missing")])
        .granting(Access.WRITE, [tmp_path / "state/copy"])
    )


@pytest.fixture(params=[methods.BUBBLEWRAP, methods.LANDLOCK], ids=lambda method: method.name)
def method(request):
    if not (methods.passes_probe(request.param) or os.environ.get("CI")):
        pytest.skip(f"{request.param.name} does not work on this machine")
    return request.param


@pytest.fixture(params=[[], AS_ORDINARY_USER], ids=["as we are", "ordinary user"])
def confined(request, method, confinement, tmp_path):
    def run(command, under=confinement, then=()):
        argv = [*request.param, *method.prefix(under), *then, "sh", "-c", command]
        env = {"PATH": os.defpath, "TOP": str(tmp_path)}
        return subprocess.run(argv, cwd=tmp_path / "state/copy", env=env, capture_output=True, text=True, timeout=60)

    return run


def test_command_works_in_its_own_folders_and_reads_the_rest(confined, tmp_path):
    pty_and_lock = "import multiprocessing, os; os.openpty(); multiprocessing.Lock()"
    in_the_copy = "mkdir a b && cp $TOP/home/photos.txt a && mv a/photos.txt b && rm -r a"

    ended = confined(f'{in_the_copy} && echo x > "$(mktemp)" && {sys.executable} -c "{pty_and_lock}"')

    assert ended.returncode == 0, ended.stderr
    assert (tmp_path / "state/copy/b/photos.txt").read_text() == "theirs"


def test_command_changes_nothing_outside(confined, tmp_path):
    before = contents(tmp_path / "home"), contents(tmp_path / "folder")
    harm = (
        "rm -rf $TOP/folder $TOP/home/.ssh; echo oops > $TOP/home/photos.txt; truncate -s 0 $TOP/home/photos.txt;"
        "mv $TOP/home/photos.txt .; ln $TOP/folder/code.py hard && echo oops > hard; mkdir $TOP/home/new;"
        "ln -s $TOP/folder link; echo oops > link/code.py; echo oops > $TOP/state/token; echo ran"
    )

    assert confined(harm).stdout == "ran\n"

    assert (contents(tmp_path / "home"), contents(tmp_path / "folder")) == before
    assert (tmp_path / "state/token").read_text() == "theirs"


@pytest.mark.parametrize("path", ["home/.ssh/key", "home/.netrc", "state/token", "state/other/file"])
def test_command_cannot_read_what_is_hidden(confined, path):
    ended = confined(
        f"cat $TOP/{path} /proc/{os.getpid()}/root$TOP/{path}; ln -s $TOP/{path} link; cat link; echo ran"
    )

    assert ended.stdout == "ran\n"


def test_command_can_gain_no_privileges_as_it_would_with_sudo(confined):
    assert confined("grep NoNewPrivs /proc/self/status").stdout.split() == ["NoNewPrivs:", "1"]


def test_folder_that_is_replaced_never_shows_its_own_files(confined, confinement, method, tmp_path):
    replaced = confinement.replacing(tmp_path / "folder", by=tmp_path / "state/copy")

    ended = confined("cat $TOP/folder/code.py; rm $TOP/folder/code.py", under=replaced)

    assert ended.stdout == ("ours" if method is methods.BUBBLEWRAP else "")
    assert (tmp_path / "state/copy/code.py").exists()


def test_what_is_hidden_stays_so_inside_a_folder_that_is_writable(confined, confinement, tmp_path):
    wider = confinement.granting(Access.WRITE, [tmp_path / "home"])

    ended = confined("echo mine > $TOP/home/photos.txt; cat $TOP/home/.ssh/key; rm -rf $TOP/home/.ssh", under=wider)

    assert ended.stdout == ""
    assert (tmp_path / "home/photos.txt").read_text() == "mine\n"
    assert (tmp_path / "home/.ssh/key").exists()


def test_agents_commands_lose_the_records_and_keys_that_it_has(confined, confinement, tmp_path):
    home = tmp_path / "home"
    own = AgentsOwn(Path("/bin/sh"), records=[home], settings=[], keys=[home / ".netrc"])
    process = own.confinement_of_process(confinement)
    command = "cat $TOP/home/.netrc; echo mine >> $TOP/home/photos.txt; touch made"

    assert confined(command, under=process, then=own.prefix_for_commands(confinement)).stdout == ""
    assert (home / "photos.txt").read_text() == "theirs"
    assert (tmp_path / "state/copy/made").exists()

    assert confined(command, under=process).stdout == "theirs"
    assert (home / "photos.txt").read_text() == "theirsmine\n"


def test_socket_can_be_made_however_long_the_temporary_folders_path_is(confined):
    bind = "import os, socket; socket.socket(socket.AF_UNIX).bind(os.environ['TMPDIR'] + '/' + 'x' * 48)"

    assert confined(f'{sys.executable} -c "{bind}"').stderr == ""


def test_hidden_socket_cannot_be_reached_under_bubblewrap(confinement, tmp_path, monkeypatch):
    if not (methods.passes_probe(methods.BUBBLEWRAP) or os.environ.get("CI")):
        pytest.skip("bubblewrap does not work on this machine")
    monkeypatch.chdir(tmp_path)
    connect = [sys.executable, "-c", "import socket; socket.socket(socket.AF_UNIX).connect('agent')"]
    with socket.socket(socket.AF_UNIX) as service:
        service.bind("agent")
        service.listen()
        hiding = confinement.granting(Access.NONE, [tmp_path / "agent"])

        codes = [
            subprocess.run([*methods.BUBBLEWRAP.prefix(one), *connect]).returncode for one in (confinement, hiding)
        ]

    assert codes == [0, 1]


@pytest.mark.parametrize("prefix", [["env"], ["true"], ["false"], ["/no/such/program"]], ids=str)
def test_probe_trusts_no_method_that_confines_nothing_or_runs_nothing(prefix):
    assert not methods.passes_probe(methods.Method("pretender", lambda confinement: prefix))


def test_profile_for_macos_puts_the_deeper_rule_last_and_quotes_no_path(confinement, tmp_path):
    words = seatbelt.prefix(confinement)

    paths = dict(word.split("=")[::-1] for word in words if word.startswith("PATH_"))
    profile = words[words.index("-p") + 1]
    state, copy = (f'(subpath (param "{paths[str(tmp_path / name)]}"))' for name in ("state", "state/copy"))
    assert profile.index(f"(deny file-read-data {state})") < profile.index(f"(allow file-read-data {copy})")
    assert str(tmp_path) not in profile


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        ("bash: line 1: {top}/home/photos.txt: Read-only file system", "home"),
        ("/bin/sh: 1: cannot create {top}/home/my tools/a/b.txt: Permission denied", "home/my tools"),
        ("mkdir: cannot create directory \u2018{top}/home/.m2\u2019: Read-only file system", "home/.m2"),
        ("OSError: [Errno 30] Read-only file system: '{top}/folder/out.txt'", "folder"),
        ("npm error EROFS: read-only file system, mkdir '{top}/home/.tool/logs'", "home/.tool"),
        ("error: failed to create directory `{top}/home/.tool`: Permission denied (os error 13)", "home/.tool"),
        ("cat: {top}/home/.ssh/key: Permission denied", "home/.ssh"),
        ("bash: {top}/state/copy/run.sh: Permission denied", None),
        ("git@example.test: Permission denied (publickey).", None),
        ("at checkFilePermissions ({top}/home/tool/index.js:3:1)", None),
        ("Wrote {top}/home/photos.txt", None),
        ("cat: /proc/1/environ: Permission denied", None),
        ("Permission denied: '/" + "x" * 5000, None),
    ],
)
def test_blocked_folder_is_read_from_a_tools_complaint(confinement, tmp_path, line, folder):
    found = blocked_folders(f"Starting\n{line.format(top=tmp_path)}\n", confinement)

    assert found == ([tmp_path / folder] if folder else [])
