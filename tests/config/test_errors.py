import asyncio
import socket

import pytest

from tests.support.http import refusal

LIMIT = 2 * 2**20


def test_unknown_route_and_trailing_slash_are_not_found(app):
    for path in ("/__nothing", "/__hermes_missions/", "/agents/other"):
        assert refusal(app.operator.get(path)) == (404, "not_found")


def test_wrong_method_names_the_right_one(app):
    response = app.operator.get("/__hermes_missions/tick")

    assert refusal(response) == (405, "method_not_allowed")
    assert "POST" in response.json()["error"]
    assert "POST" in response.headers["allow"]
    assert refusal(app.operator.delete("/agents/hermes")) == (405, "method_not_allowed")


@pytest.mark.parametrize(
    "body", [b"{not json", b"[]", b"null", b'"text"', b"\xff\xfe\xfd", b"[" * 100_000, b"1" * 5000], ids=range(7)
)
@pytest.mark.parametrize("route", ["preview", "commit", "tick", "set-active", "clear", "restore"])
def test_body_that_is_no_json_object_is_refused(seeded_app, route, body):
    before = seeded_app.file.read_bytes()
    response = seeded_app.operator.post(f"/__hermes_missions/{route}", content=body)

    assert refusal(response) == (400, "invalid_payload")
    assert list(response.json()["fields"]) == ["body"]
    assert seeded_app.file.read_bytes() == before


def test_json_is_taken_whatever_its_content_type_or_byte_order_mark(seeded_app):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/plain"}
    body = '{"confirm": "clear"}'.encode("utf-8-sig")

    assert seeded_app.operator.post("/__hermes_missions/clear", content=body, headers=headers).json()["ok"] is True


def test_oversized_body_is_refused_before_any_of_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(
            b"POST /__hermes_missions/preview HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % 2**30
        )
        answer = connection.recv(4096)

    assert answer.startswith(b"HTTP/1.1 413")
    assert b'"too_large"' in answer


def test_body_limit_is_exact_and_holds_without_a_length(server):
    def post(content):
        return refusal(server.operator.post("/__hermes_missions/preview", content=content))

    assert post(b" " * LIMIT) == (400, "invalid_payload")
    assert post(b" " * (LIMIT + 1)) == (413, "too_large")
    assert post(b" " * 2**16 for _ in range(40)) == (413, "too_large")


@pytest.mark.parametrize(
    ("route", "mebibytes"),
    [("/__hermes_runs/any/upload?path=a", 32), ("/__hermes_plannings/attachments", 8)],
    ids=["upload", "attachment"],
)
def test_upload_and_attachment_have_limits_of_their_own(server, route, mebibytes):
    def answer_to(length):
        head = f"POST {route} HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: {length}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
            connection.sendall(head.encode())
            return connection.recv(4096).split()[1]

    assert [answer_to(mebibytes * 2**20 + more) for more in (0, 1)] == [b"100", b"413"]


def test_answer_to_head_has_no_body_however_long_the_page_is(server):
    request = b"%s /__openapi.json HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n"
    bodies = {}
    for method in (b"GET", b"HEAD"):
        with socket.create_connection(("127.0.0.1", server.port)) as connection, connection.makefile("rb") as answer:
            connection.sendall(request % method)
            bodies[method] = answer.read().partition(b"\r\n\r\n")[2]

    # Django sends a body in pieces of this size.
    assert len(bodies[b"GET"]) > 2**16
    assert len(bodies[b"HEAD"]) == 0


def test_caller_that_hangs_up_on_a_waiting_view_is_not_logged_as_a_fault(app, caplog):
    for ending in (asyncio.CancelledError(), ValueError("A real fault")):
        app.loop.call_exception_handler({"message": "Future exception was never retrieved", "exception": ending})

    assert [type(record.exc_info[1]) for record in caplog.records] == [ValueError]
    caplog.clear()
