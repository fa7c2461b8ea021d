"""What a running release offers to programs, as sets of facts that name no module and no schema component.

A fact is `field:type`, `field=value` for one of a fixed set of values, or `field!` for one that must be sent.
"""

import re
import subprocess
import sys
from collections import defaultdict

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string"}
# Django gives every command these, and the docs offer none of them.
_DJANGO_FLAGS = {"--help", "--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}
_DJANGO_FLAGS |= {"--no-color", "--force-color", "--skip-checks"}
# One process asks about every command, because each start of the program takes a second.
_HELP_FOR_EACH = """
import sys
from importlib.metadata import entry_points

for name in sys.argv[1:]:
    sys.argv = ["mission-control", "help", name]
    entry_points(group="console_scripts")["mission-control"].load()()
"""


def api(server):
    document = server.operator.get("/__openapi.json").json()
    parts = defaultdict(set)
    for path, methods in document["paths"].items():
        for method in methods.keys() & {"get", "post", "put", "patch", "delete"}:
            route, operation = f"{method.upper()} {re.sub(r'{[^}]+}', '{id}', path)}", methods[method]
            parameters = [*methods.get("parameters", ()), *operation.get("parameters", ())]
            parts[f"{route} takes"] = _parameter_facts(parameters, document)
            for content in _resolved(operation.get("requestBody", {}), document).get("content", {}).values():
                parts[f"{route} takes"] |= schema_facts(content.get("schema", {}), document)
            for status, response in operation["responses"].items():
                part = f"{route} answers {status}" if status.startswith(("2", "3")) else "any route refuses"
                parts[part] |= _answer_facts(_resolved(response, document), document)
    return dict(parts)


def mcp_tools(server):
    program = StdioServerParameters(command=str(server.program), args=["mcp"], env=server.env)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(program)) as client:
        tools = portal.call(client.list_tools).tools
    return {tool.name: schema_facts(tool.input_schema, tool.input_schema) for tool in tools}


def commands(server, names):
    command = [sys.executable, "-c", _HELP_FOR_EACH, *names]
    shown = subprocess.run(command, env=server.env, cwd=server.folder, capture_output=True, text=True)
    assert shown.returncode == 0, shown.stderr
    usages = re.findall(r"^usage: mission-control (\S+)(.*?)\n\n", shown.stdout, re.DOTALL | re.MULTILINE)
    return {name: set(re.findall(r"--[\w-]+", usage)) - _DJANGO_FLAGS for name, usage in usages}


def _resolved(node, document):
    while "$ref" in node:
        target = document
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        node = {key: value for key, value in node.items() if key != "$ref"} | target
    return node


def _parameter_facts(parameters, document):
    facts = set()
    for parameter in (_resolved(one, document) for one in parameters):
        if parameter["in"] != "path":
            name = f"{parameter['in']}/{parameter['name']}"
            facts |= schema_facts(parameter["schema"], document, name)
            facts |= {f"{name}!"} if parameter.get("required") else set()
    return facts


def _answer_facts(response, document):
    facts = set()
    for media_type, content in response.get("content", {}).items():
        facts |= {media_type, *schema_facts(content.get("schema", {}), document)}
    return {fact for fact in facts if not fact.endswith("!")}


def schema_facts(schema, document, path=""):
    schema = _resolved(schema, document)
    facts = _own_facts(schema, path) if path else set()
    prefix = f"{path}." if path else ""
    facts |= {f"{prefix}{name}!" for name in schema.get("required", ())}
    for name, field in schema.get("properties", {}).items():
        facts |= schema_facts(field, document, prefix + name) or {f"{prefix}{name}:any"}
    for keyword, inner in (("items", f"{path}[]"), ("contentSchema", path), ("additionalProperties", f"{prefix}*")):
        if isinstance(schema.get(keyword), dict):
            facts |= schema_facts(schema[keyword], document, inner)
    for part in schema.get("allOf", ()):
        facts |= schema_facts(part, document, path)
    choices = [schema_facts(one, document, path) for one in (*schema.get("oneOf", ()), *schema.get("anyOf", ()))]
    if choices := [choice for choice in choices if choice]:
        # A field must be sent only if every choice requires it.
        facts |= {fact for choice in choices for fact in choice if not fact.endswith("!")} | set.intersection(*choices)
    return facts


def _own_facts(schema, path):
    values = [value for value in schema.get("enum", [schema.get("const")]) if value is not None]
    types = schema.get("type") or [_TYPE_NAMES[type(value)] for value in values]
    types = {types} if isinstance(types, str) else set(types)
    return {f"{path}:{name}" for name in types - {"null"}} | {f"{path}={v}" for v in values if isinstance(v, str)}
