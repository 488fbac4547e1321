"""`/soap` and its WSDL."""

from email.message import Message

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from slif.errors import InputError
from slif_services.gateway.context import Visit, Visiting
from slif_services.gateway.soap.envelope import MEDIA_TYPE, parse_envelope
from slif_services.gateway.soap.service import soap_service

router = APIRouter(include_in_schema=False)


@router.get("/soap")
@router.get("/soap/")
def wsdl(visit: Visiting) -> Response:
    return Response(soap_service().wsdl(f"{visit.root}/soap"), media_type=MEDIA_TYPE)


@router.post("/soap")
@router.post("/soap/")
async def call(request: Request, visit: Visiting) -> Response:
    header = Message()
    header["Content-Type"] = request.headers.get("content-type", "text/xml")
    if header.get_content_maintype() == "multipart":
        raise InputError("attachments (MTOM, SwA) are not read; send the image in the envelope as Base64")
    answer = await run_in_threadpool(_call, visit, await request.body(), header.get_content_charset())
    return Response(answer, media_type=MEDIA_TYPE)


def _call(visit: Visit, body: bytes, charset: str | None) -> bytes:
    return soap_service().call(visit, parse_envelope(body, charset))
