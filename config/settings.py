import hashlib
import logging
import os
import re
import secrets
from asyncio import CancelledError
from pathlib import Path

import platformdirs
import tzlocal

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel keeps templates/ and static/ inside this package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
# What pages tell the operator to type.
COMMAND = "mission-control" if ASSETS_DIR == PACKAGE_DIR else ".venv/bin/mission-control"
GRAPH_INSTALL = "uv tool install --reinstall '.[graph]'" if ASSETS_DIR == PACKAGE_DIR else "make run"


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def _seconds(variable: str, default: float) -> float:
    """Anything but a number reads as 0, which a system check then reports."""
    text = os.environ.get(variable, "").strip() or str(default)
    return float(text) if re.fullmatch(r"[0-9]{1,7}(\.[0-9]+)?", text) else 0


ADMIN_MODE = os.environ.get("HERMES_DASHBOARD_ADMIN") == "1"
HERMES_HOME = _folder("HERMES_HOME", "~/.hermes")
STATE_DIR = _folder("MISSION_CONTROL_HOME", platformdirs.user_data_dir("mission-control"))
DOCUMENTS_DIR = _folder("MISSION_CONTROL_DOCUMENTS", "~/Documents/Hermes")
MISSIONS_FILE = HERMES_HOME / "missions.json"

_PROGRAM_VARIABLES = ("MISSION_CONTROL_HERMES_BIN", "MISSION_CONTROL_CLAUDE_BIN", "MISSION_CONTROL_GRAPHIFY_BIN")
PROGRAMS = {name: os.environ.get(name, "") for name in _PROGRAM_VARIABLES}
HERMES_TRANSPORT = os.environ.get("MISSION_CONTROL_HERMES_TRANSPORT", "").strip().lower() or "auto"
START_TIMEOUT = _seconds("MISSION_CONTROL_START_TIMEOUT", 120)
SILENCE_TIMEOUT = _seconds("MISSION_CONTROL_SILENCE_TIMEOUT", 600)
ANSWER_TIMEOUT = _seconds("MISSION_CONTROL_ANSWER_TIMEOUT", 600)
IDLE_TIMEOUT = _seconds("MISSION_CONTROL_IDLE_TIMEOUT", 120)
EDITOR = os.environ.get("MISSION_CONTROL_EDITOR", "")
CHECK_TIMEOUT = _seconds("MISSION_CONTROL_CHECK_TIMEOUT", 300)
# Django overwrites TZ, and children should get the operator's.
OPERATOR_TZ = os.environ.get("TZ")

# Cookies reach every port on a host, so ours are named after the state folder.
INSTANCE = hashlib.sha256(bytes(STATE_DIR)).hexdigest()[:10]
UNLOCK_COOKIE_NAME = f"mission_control_{INSTANCE}"
CSRF_COOKIE_NAME = f"mission_control_{INSTANCE}_admin"

DEBUG = False
# Nothing that outlives the process is signed with this.
SECRET_KEY = secrets.token_urlsafe(50)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 2**20
IMAGE_MAX_BYTES = 8 * 2**20
# For the operator's own version of a run's file.
UPLOAD_MAX_BYTES = 32 * 2**20

ROOT_URLCONF = "config.urls"

INSTALLED_APPS = [
    # First, so that its runserver replaces Django's.
    "config",
    "inbox",
    "runs",
    "missions",
    "previews",
    "chat",
    "agents",
    "core",
    "config.admin_config.OperatorAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "servestatic.middleware.ServeStaticMiddleware",
    "config.errors.RefusalMiddleware",
]

# The admin is read-only and opened by the gate, so it needs no sessions, logins or messages.
SILENCED_SYSTEM_CHECKS = [f"admin.E{number}" for number in (404, 406, 408, 409, 410)]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "core.pages.page_context",
                "agents.pages.agent_context",
            ],
            "builtins": ["core.templatetags.pages", "core.templatetags.fields", "agents.templatetags.agents"],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": STATE_DIR / "mission-control.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REST_FRAMEWORK = {
    # The gate has already decided who may call.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["config.rest.JSONBodyParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.rest.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "config.openapi.inspector.EndpointInspector",
    # Without this, DRF would move each time in an answer into the local time zone.
    "DATETIME_FORMAT": None,
}

_HEADER = {"type": "apiKey", "in": "header", "name": "X-Claude-OS-Token"}
_TOKENS = {
    "operator": {**_HEADER, "description": "From `mission-control token`"},
    "agent": {**_HEADER, "description": "From `POST /__agent_token`, or the state folder's `agent-token` file"},
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Mission Control",
    "DESCRIPTION": (
        "JSON in and out. A write needs the token in its header, and admin mode. In a body, null is the same as "
        "leaving the field out. Two WebSockets serve the pages: `/__live` and `/__hermes_chat/turns/{turn_id}/live`."
    ),
    # The view supplies the installed package's version.
    "VERSION": None,
    "OAS_VERSION": "3.1.0",
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [
        "config.openapi.streams.add_streams",
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
    ],
    "APPEND_COMPONENTS": {"securitySchemes": _TOKENS},
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False
# Revalidate each time, so that an upgrade never runs with yesterday's script.
SERVESTATIC_MAX_AGE = 0

USE_I18N = False
TIME_ZONE = tzlocal.get_localzone_name() or "UTC"


def _is_no_hang_up(record: logging.LogRecord) -> bool:
    """A view that waits on the loop is cancelled when its caller leaves, which asyncio reports as an unseen fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"()": "core.redaction.RedactingFormatter", "fmt": "%(levelname)s %(message)s"}},
    "filters": {"no_hang_ups": {"()": "django.utils.log.CallbackFilter", "callback": _is_no_hang_up}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refusal is an answer, not news for the terminal.
        "django": {"handlers": [], "level": "ERROR"},
        "asyncio": {"filters": ["no_hang_ups"]},
        # Their messages can hold a notification's URL, with its secrets.
        "apprise": {"level": "CRITICAL"},
        "urllib3": {"level": "CRITICAL"},
    },
}
