"""Analysis of posted files. Nothing is stored."""

import base64
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import StreamingResponse

from slif.errors import InputError
from slif_services.gateway.context import Analysing
from slif_services.gateway.uploads import PostedFigure, PostedFile
from slif_services.gateway.views import AnalysedFigure

JSON_LINES = "application/jsonl"

router = APIRouter(prefix="/v1", tags=["analysis"])


@router.post("/analyze", response_model=AnalysedFigure, responses={200: {"content": {"image/png": {}}}})
def analyze(
    request: Request,
    analyst: Analysing,
    posted: PostedFigure,
    overlay: Annotated[bool, Form(description="Also draw what was found.")] = False,
) -> AnalysedFigure | Response:
    """Analyse one figure. With `Accept: image/png` the answer is the overlay alone."""
    only_overlay = request.headers.get("accept") == "image/png"
    figure = analyst.figure(posted, overlay=overlay or only_overlay)
    if not only_overlay:
        return figure
    if figure.overlay is None:
        raise InputError("; ".join(["an overlay needs a readable image", *figure.problems]))
    return Response(base64.b64decode(figure.overlay.partition(",")[2]), media_type="image/png")


@router.post("/analyze-paper", response_class=StreamingResponse, responses={200: {"content": {JSON_LINES: {}}}})
def analyze_paper(analyst: Analysing, posted: PostedFile) -> StreamingResponse:
    """Analyse every figure of a paper, and stream one JSON line for each. `X-Figure-Count` says how many will come."""
    tasks = analyst.read(posted)
    lines = (figure.model_dump_json() + "\n" for figure in analyst.figures(tasks))
    return StreamingResponse(lines, media_type=JSON_LINES, headers={"X-Figure-Count": str(len(tasks))})
