"""Signing in keeps an API key in a cookie that scripts cannot read."""

import re
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from slif_services.gateway.access import COOKIE
from slif_services.gateway.context import Visiting
from slif_services.gateway.web.rendering import page

OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x20]*")

router = APIRouter()


@router.get("/sign-in")
def form(request: Request, next: str = "/") -> HTMLResponse:
    return page(request, "sign_in", next=next, refused=False)


@router.post("/sign-in")
def sign_in(
    request: Request, visit: Visiting, key: Annotated[str, Form()] = "", next: Annotated[str, Form()] = "/"
) -> Response:
    if visit.gateway.access.find(key.strip()) is None:
        return page(request, "sign_in", HTTPStatus.FORBIDDEN, next=next, refused=True)
    response = RedirectResponse(next if OWN_PATH.fullmatch(next) else "/", HTTPStatus.SEE_OTHER)
    response.set_cookie(COOKIE, key.strip(), httponly=True, samesite="lax", secure=visit.root.startswith("https:"))
    return response


@router.post("/sign-out")
def sign_out() -> Response:
    response = RedirectResponse("/", HTTPStatus.SEE_OTHER, {"Clear-Site-Data": '"cache"'})
    response.delete_cookie(COOKIE)
    return response
