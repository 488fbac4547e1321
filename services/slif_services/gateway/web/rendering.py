"""Templates, and what all of them can use."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.exceptions import HTTPException

from slif.records.access import OPERATOR
from slif_services.gateway.access import COOKIE
from slif_services.gateway.web import passages, wording

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"search_url": wording.search_url, "part_name": wording.part_name, "OPERATOR": OPERATOR}
TEMPLATES.filters |= {
    function.__name__: function
    for function in (
        passages.caption_stretches,
        passages.excerpt,
        wording.capitalised,
        wording.citation,
        wording.counted,
        wording.database_url,
        wording.field_name,
        wording.field_url,
        wording.name_of,
        wording.outside_links,
        wording.protein_url,
        wording.sureness,
        wording.value_name,
        wording.web_address,
    )
}


def compile_templates() -> None:
    """So that the first visitor does not wait for it."""
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)


def page(request: Request, template: str, status: int = HTTPStatus.OK, **values: Any) -> HTMLResponse:
    here = request.scope["path"] + (f"?{query}" if (query := request.scope["query_string"].decode("latin-1")) else "")
    common = {
        "caller": request.state.caller,
        "has_cookie": COOKIE in request.cookies,
        "path": request.scope["path"],
        "q": request.query_params.get("q", ""),
        "sign_in_url": "/sign-in?" + urlencode({"next": here if request.method == "GET" else "/"}),
    }
    return HTMLResponse(TEMPLATES.get_template(f"{template}.html").render(common | values), status)


def error_page(request: Request, refusal: HTTPException, position: int | None) -> HTMLResponse:
    response = page(request, "error", refusal.status_code, refusal=refusal, position=position)
    response.headers.update(refusal.headers or {})
    return response
