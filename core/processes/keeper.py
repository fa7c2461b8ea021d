"""The program that stands between the server and each child, so that the child's descendants can always be found.

It leads the session that the child starts in. On Linux it also becomes the parent of every descendant whose own
parent ends, such as a daemon. If the server crashes, it asks the child to stop. It stays, so that the next server
finds whatever is left under it.

Its one argument is the descriptor of a socket. From that it reads the child's argv and environment. It answers with
a line that holds the child's pid, or why it could not be started, and later with a line that holds the exit code.
It exits with 0 only when it is sure that no descendant is left.

It runs without site-packages, and every import here delays every child.
"""

import _thread
import marshal
import os
import signal
import sys

PR_SET_CHILD_SUBREAPER = 36


def main(channel: int) -> None:
    # Neither the server's request to leave nor a stray `pkill python` may end it while it still has children.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM, signal.SIGINT, signal.SIGHUP})
    os.set_inheritable(channel, False)
    adopts_orphans = _adopt_orphans()
    with open(channel, "rb", closefd=False) as orders:
        argv, environment = marshal.load(orders)
    try:
        child = _start(argv, environment)
    except (OSError, ValueError) as error:
        return _report(channel, error)
    _let_go_of_pipes()
    _report(channel, child)
    _thread.start_new_thread(_stop_child_with_the_server, (channel, child))
    _reap_children(channel, child)
    if not adopts_orphans:
        # Orphans may remain in its session, whose id is known to be ours only while this process lives.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
        while True:
            signal.pause()
    return None


def _adopt_orphans() -> bool:
    if sys.platform != "linux":
        return False
    try:
        import ctypes
    except ImportError:
        return False
    return bool(ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0)


def _start(argv: list[str], environment: dict[str, str]) -> int:
    # A process group of its own keeps a script's `kill -9 0` away from the keeper. Python ignores the two signals
    # that are named here, and the child would inherit that.
    return os.posix_spawnp(
        argv[0], argv, environment, setpgroup=0, setsigmask=(), setsigdef=(signal.SIGPIPE, signal.SIGXFSZ)
    )


def _let_go_of_pipes() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard_stream in (0, 1, 2):
        os.dup2(nowhere, standard_stream)


def _stop_child_with_the_server(channel: int, child: int) -> None:
    """An agent would go on working and spending, with nobody to count the cost or hold it to a budget."""
    try:
        os.read(channel, 1)
    except ConnectionResetError:
        pass
    try:
        # Only while the child is in our session is its pid known to be its own.
        if os.getsid(child) == os.getpid():
            os.killpg(child, signal.SIGTERM)
    except OSError:
        return


def _reap_children(channel: int, child: int) -> None:
    while True:
        try:
            pid, status = os.wait()
        except ChildProcessError:
            return
        if pid == child:
            _report(channel, os.waitstatus_to_exitcode(status))


def _report(channel: int, news: object) -> None:
    try:
        os.write(channel, f"{news}\n".encode(errors="replace"))
    except OSError:
        # The server has crashed, and the next one needs this process to be still here.
        return


if __name__ == "__main__":
    main(int(sys.argv[1]))
    # The server is waiting, and there is nothing for Python to tidy up.
    os._exit(0)
