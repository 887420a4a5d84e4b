"""What a browser opens: the console, the interactive docs and their schema, and the Foundry module."""

from fastapi.openapi.docs import get_swagger_ui_html
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from rollwright.http.console import console_file, sdk_file
from rollwright.http.foundry import foundry_manifest, foundry_zip


def _schema(request: Request) -> Response:
    return Response(
        request.app.openapi_json(request.scope.get("root_path", "")), media_type="application/json"
    )


async def _docs(request: Request) -> Response:
    return get_swagger_ui_html(
        openapi_url="openapi.json",
        title="Rollwright API",
        swagger_js_url="docs/static/swagger-ui-bundle.js",
        swagger_css_url="docs/static/swagger-ui.css",
        swagger_favicon_url="docs/static/favicon-32x32.png",
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
    )


def page_routes() -> list[BaseRoute]:
    return [
        Route("/", console_file, name="console_page"),
        Route("/console/{name:path}", console_file),
        Route("/sdk/{name:path}", sdk_file),
        Route("/foundry/module.json", foundry_manifest),
        Route("/foundry/module.zip", foundry_zip),
        Route("/openapi.json", _schema),
        Route("/docs", _docs),
        Mount("/docs/static", StaticFiles(packages=[("fastapi_swagger", "resources")])),
    ]
