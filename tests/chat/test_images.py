"""An image goes with the last conversation that uses it."""

import os
from pathlib import Path
from uuid import uuid4

import pytest
from django.utils import timezone

from chat.images import UNSENT_HELD_FOR
from tests.support.http import refusal
from tests.support.images import PNG
from tests.support.model import Step


@pytest.fixture
def rig(memory_rig):
    return memory_rig


def new_image():
    return PNG + uuid4().bytes


def upload(rig, content=None):
    return rig.server.operator.post("/__hermes_image_upload", content=content or new_image()).json()["id"]


def delete(rig, turn):
    return rig.server.operator.post("/__hermes_session/delete", json={"id": turn.session_id})


def is_served(rig, image_id):
    return rig.server.operator.get(f"/__hermes_image/{image_id}").status_code == 200


def files_of(rig, image_id):
    return list((rig.server.state / "uploads").glob(f"{image_id}*"))


def test_images_of_every_turn_go_and_a_shared_one_goes_last(rig):
    early, late, shared = upload(rig), upload(rig), upload(rig)
    first, second = rig.chat(images=[early, shared]), rig.chat(images=[shared])
    rig.chat(sessionId=first.session_id, images=[late])

    delete(rig, first)
    assert files_of(rig, early) == files_of(rig, late) == []
    assert is_served(rig, shared)

    delete(rig, second)
    assert files_of(rig, shared) == []


def test_image_stays_for_a_turn_under_way(rig):
    image = upload(rig)
    ended = rig.chat(images=[image])
    rig.model.says(step := Step("One two", holds=(1,)))
    running = rig.send(images=[image]).until_text("One")

    assert delete(rig, ended).is_success
    assert is_served(rig, image)
    step.release()
    assert running.outcome == "done"


def test_image_stays_for_a_message_that_is_not_sent_yet(rig):
    image = upload(rig, content := new_image())
    first = rig.chat(images=[image])
    upload(rig, content)

    delete(rig, first)
    delete(rig, rig.chat(images=[image]))

    assert files_of(rig, image) == []


def test_attachment_that_was_given_up_long_ago_goes_with_any_deletion(rig):
    old, recent = upload(rig), upload(rig)
    long_ago = (timezone.now() - UNSENT_HELD_FOR * 2).timestamp()
    for path in files_of(rig, old):
        os.utime(path, (long_ago, long_ago))

    delete(rig, rig.chat())

    assert files_of(rig, old) == []
    assert is_served(rig, recent)


def test_sending_a_removed_image_says_what_to_do(rig):
    image = upload(rig)
    delete(rig, rig.chat(images=[image]))

    answer = rig.server.operator.post("/__hermes_chat", json={"prompt": "Again", "images": [image]})

    assert refusal(answer) == (400, "invalid_payload")
    assert "attach it again" in answer.json()["error"]


def test_image_that_cannot_be_removed_is_logged_and_the_conversation_goes(rig, monkeypatch, caplog):
    def refuse(path, missing_ok=False):
        raise PermissionError(path)

    turn = rig.chat(images=[image := upload(rig)])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        assert delete(rig, turn).is_success

    assert refusal(delete(rig, turn)) == (404, "not_found")
    assert image in caplog.text
    caplog.clear()
