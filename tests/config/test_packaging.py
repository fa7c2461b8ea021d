import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from django.core.management import call_command

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv", path=ROOT / ".tools" / "bin") or "uv"


def test_the_wheel_serves_outside_the_checkout(own_server, tmp_path):
    environment = tmp_path / "environment"
    venv.create(environment)
    subprocess.run([UV, "build", "-q", "--wheel", "-o", tmp_path], cwd=ROOT, check=True)
    wheel = next(tmp_path.glob("*.whl"))
    subprocess.run([UV, "pip", "install", "-q", "--no-deps", "-p", environment, wheel], check=True)
    # This lends the dependencies, but not the checkout: a folder added this way has its own .pth files ignored.
    next(environment.glob("lib/*/site-packages")).joinpath("lent.pth").write_text(sysconfig.get_path("purelib"))

    server = own_server(program=environment / "bin" / "mission-control").start()

    assert "sourdough" in server.visitor.get("/agents/hermes?demo=1").text
    for asset in ("core/app.js", "django_htmx/htmx-2.min.js", "admin/css/base.css"):
        assert server.visitor.get(f"/static/{asset}").status_code == 200


def test_djangos_own_checks_pass(capsys):
    call_command("check", fail_level="WARNING")

    assert "no issues" in capsys.readouterr().out


def test_models_match_their_migrations(app, capsys):
    call_command("makemigrations", check=True, dry_run=True)

    assert "No changes detected" in capsys.readouterr().out
