"""What an agent is told about a project. All of it is data, and the same graph always gives the same words."""

import asyncio
import shlex
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.template.loader import render_to_string

from chat.graphs import graphify
from chat.graphs.index import index_of
from chat.models import Project
from core import background
from core.errors import InvalidPayload, WrongState
from core.programs import ProgramMissing
from core.redaction import mask_keys, strip_controls

COMMUNITIES_NAMED, MEMBERS_NAMED, HUBS_NAMED = 10, 4, 12
MOST_LISTED_OF_OPEN = 20


async def ready_project(graph_id: str) -> Project:
    with suppress(ValidationError):
        if found := await background.in_database(Project.objects.exclude(built_at=None).filter(pk=graph_id).first):
            return found
    raise InvalidPayload.for_fields({"graphId": "Give the id of a graph that is ready; /__graphs lists them."})


async def summary(project: Project) -> str:
    return await asyncio.to_thread(_summary, project)


async def findings(project: Project, question: str) -> str:
    found = mask_keys(strip_controls(await graphify.query(project.graph_file, question)))
    return (
        found
        and render_to_string("chat/prompts/graph_findings_v1.txt", {"found": found.replace('"""', "'''")}).strip()
    )


async def for_turn(project: Project, question: str, node_id: str, community: int | None) -> str:
    """What goes with each message: the part of the graph that the operator has open, and what its words find."""
    opened = await asyncio.to_thread(_opened, project, node_id, community)
    return "\n\n".join(filter(None, (opened, await findings(project, question))))


def connect_prompt(project: Project) -> str:
    return render_to_string("chat/prompts/graph_connect_v1.txt", _whereabouts(project)).strip()


def _summary(project: Project) -> str:
    with index_of(project) as index:
        largest = index.communities()[:COMMUNITIES_NAMED]
        communities = [(one, index.members(one["id"])[:MEMBERS_NAMED]) for one in largest]
        outline = {"communities": communities, "hubs": index.hubs(HUBS_NAMED)}
    context = {
        **_whereabouts(project),
        "outline": mask_keys(render_to_string("chat/prompts/_outline_v1.txt", outline)),
    }
    return render_to_string("chat/prompts/graph_summary_v1.txt", context).strip()


def _opened(project: Project, node_id: str, number: int | None) -> str:
    """Empty where nothing is open, or a rebuild has removed it. The message is still worth sending then."""
    context: dict[str, object] = {}
    with suppress(WrongState), index_of(project) as index:
        if node := index.node(node_id):
            neighbours = index.neighbours(node_id, limit=MOST_LISTED_OF_OPEN, offset=0)
            context = {"node": node, "community": index.community(node["community"]), "neighbours": neighbours}
        elif number is not None and (community := index.community(number)):
            context = {"community": community, "members": index.members(number)[:MOST_LISTED_OF_OPEN]}
    return mask_keys(render_to_string("chat/prompts/graph_open_v1.txt", context)).strip() if context else ""


def _whereabouts(project: Project) -> dict[str, object]:
    if project.is_demo:
        return {"project": project, "program": "graphify", "graph": "graph.json"}
    program = "graphify"
    with suppress(ProgramMissing):
        program = str(graphify.PROGRAM.find())
    return {"project": project, "program": shlex.quote(program), "graph": shlex.quote(str(project.graph_file))}
