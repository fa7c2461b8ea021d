"""One package for pip and uv, and one for npm. The scripted model's server hands them out, as the agents' proxy."""

import io
import json
import tarfile
import zipfile

HOST = "packages.test"
WHEEL = "glaze-1.0-py3-none-any.whl"


def offer_packages(rig):
    """Call it before the server starts. It sets the index up as an operator with a company's mirror would."""
    tarball = f"http://{HOST}/npm/kiln/-/kiln-1.0.0.tgz"
    version = {"name": "kiln", "version": "1.0.0", "dist": {"tarball": tarball}}
    listing = {"name": "kiln", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": version}}
    rig.model.pages = {
        f"http://{HOST}/simple/glaze/": ("text/html", f'<a href="/{WHEEL}">{WHEEL}</a>'.encode()),
        f"http://{HOST}/{WHEEL}": ("application/zip", _wheel()),
        f"http://{HOST}/npm/kiln": ("application/json", json.dumps(listing).encode()),
        tarball: ("application/gzip", _tarball()),
    }
    rig.server.env |= {
        "PIP_INDEX_URL": f"http://{HOST}/simple",
        "PIP_TRUSTED_HOST": HOST,
        "PIP_CONFIG_FILE": "/dev/null",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "UV_DEFAULT_INDEX": f"http://{HOST}/simple",
        "UV_NO_CONFIG": "1",
        "npm_config_registry": f"http://{HOST}/npm/",
        "npm_config_audit": "false",
        "npm_config_update_notifier": "false",
    }


def _wheel():
    files = {
        "glaze.py": "COLOUR = 'celadon'\n",
        "glaze-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: glaze\nVersion: 1.0\n",
        "glaze-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files["glaze-1.0.dist-info/RECORD"] = "".join(f"{name},,\n" for name in (*files, "glaze-1.0.dist-info/RECORD"))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return data.getvalue()


def _tarball():
    files = {"package.json": b'{"name": "kiln", "version": "1.0.0"}', "index.js": b"exports.degrees = 1260;"}
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()
