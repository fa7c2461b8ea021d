"""An image goes with the last conversation that uses it."""

import os
from pathlib import Path
from uuid import uuid4

from django.utils import timezone

from chat.images import UNSENT_HELD_FOR
from tests.support.http import refusal
from tests.support.images import PNG
from tests.support.model import Step


def new_image():
    return PNG + uuid4().bytes


def upload(memory_rig, content=None):
    return memory_rig.server.operator.post("/__hermes_image_upload", content=content or new_image()).json()["id"]


def delete(memory_rig, turn):
    return memory_rig.server.operator.post("/__hermes_session/delete", json={"id": turn.session_id})


def is_served(memory_rig, image_id):
    return memory_rig.server.operator.get(f"/__hermes_image/{image_id}").status_code == 200


def files_of(memory_rig, image_id):
    return list((memory_rig.server.state / "uploads").glob(f"{image_id}*"))


def test_images_of_every_turn_go_and_a_shared_one_goes_last(memory_rig):
    early, late, shared = upload(memory_rig), upload(memory_rig), upload(memory_rig)
    first, second = memory_rig.chat(images=[early, shared]), memory_rig.chat(images=[shared])
    memory_rig.chat(sessionId=first.session_id, images=[late])

    delete(memory_rig, first)
    assert files_of(memory_rig, early) == files_of(memory_rig, late) == []
    assert is_served(memory_rig, shared)

    delete(memory_rig, second)
    assert files_of(memory_rig, shared) == []


def test_image_stays_for_a_turn_under_way(memory_rig):
    image = upload(memory_rig)
    ended = memory_rig.chat(images=[image])
    memory_rig.model.says(step := Step("One two", holds=(1,)))
    running = memory_rig.send(images=[image]).until_text("One")

    assert delete(memory_rig, ended).is_success
    assert is_served(memory_rig, image)
    step.release()
    assert running.outcome == "done"


def test_image_stays_for_a_message_that_is_not_sent_yet(memory_rig):
    image = upload(memory_rig, content := new_image())
    first = memory_rig.chat(images=[image])
    upload(memory_rig, content)

    delete(memory_rig, first)
    delete(memory_rig, memory_rig.chat(images=[image]))

    assert files_of(memory_rig, image) == []


def test_attachment_that_was_given_up_long_ago_goes_with_any_deletion(memory_rig):
    old, recent = upload(memory_rig), upload(memory_rig)
    long_ago = (timezone.now() - UNSENT_HELD_FOR * 2).timestamp()
    for path in files_of(memory_rig, old):
        os.utime(path, (long_ago, long_ago))

    delete(memory_rig, memory_rig.chat())

    assert files_of(memory_rig, old) == []
    assert is_served(memory_rig, recent)


def test_sending_a_removed_image_says_what_to_do(memory_rig):
    image = upload(memory_rig)
    delete(memory_rig, memory_rig.chat(images=[image]))

    answer = memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "Again", "images": [image]})

    assert refusal(answer) == (400, "invalid_payload")
    assert "attach it again" in answer.json()["error"]


def test_image_that_cannot_be_removed_is_logged_and_the_conversation_goes(memory_rig, monkeypatch, caplog):
    def refuse(path, missing_ok=False):
        raise PermissionError(path)

    turn = memory_rig.chat(images=[image := upload(memory_rig)])
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        assert delete(memory_rig, turn).is_success

    assert refusal(delete(memory_rig, turn)) == (404, "not_found")
    assert image in caplog.text
    caplog.clear()
