from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe


@require_safe
def openapi(request: HttpRequest) -> JsonResponse:
    # Imported here, so that a server that nobody asks does not carry drf-spectacular.
    from config.openapi.document import document

    return JsonResponse(document())
