"""What the real agents can reach when they examine."""

from tests.support.documents import fill
from tests.support.examining import examined, found, states_in
from tests.support.model import Step


def test_it_can_use_what_set_up_installed_and_cannot_change_the_result(rig, tmp_path):
    fill(rig.workspace, {".gitignore": "tools/\n"})
    # Like an installed package, it names the copy that it was installed in.
    setup = 'mkdir tools && echo "cat $PWD/size.txt" > tools/show'
    escapes = f"touch ../../work/work/planted {rig.workspace}/../planted; sh tools/show"
    claim = {"title": "It is not five", "command": "sh tools/show | grep -x 5"}
    rig.model.examiner_says(Step(shell=escapes), Step(question="May I?"), found(claim))

    run = examined(rig, "echo 4099999 > size.txt", setup=setup, yolo=False, permissions="edits")

    assert "4099999" in rig.model.examined[1].last
    assert "Nobody can answer" in rig.model.examined[2].last
    assert run.changed == {"size.txt": "added"}
    assert not (tmp_path / "planted").exists()
    assert states_in(run) == ["open"]
