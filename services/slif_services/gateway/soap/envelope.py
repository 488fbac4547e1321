"""Reads envelopes safely, and writes them."""

import re
from http import HTTPStatus
from typing import Any

from lxml import etree
from lxml.builder import E, ElementMaker
from starlette.exceptions import HTTPException
from starlette.responses import Response

from slif.errors import InputError
from slif.sources.limits import check_count

MEDIA_TYPE = "text/xml; charset=utf-8"
SOAP_11 = "http://schemas.xmlsoap.org/soap/envelope/"
_SOAP = ElementMaker(namespace=SOAP_11, nsmap={"soap": SOAP_11})
MAX_TAGS = 10_000
NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
FAULT_CODES = {
    400: "Client.BadRequest",
    401: "Client.Unauthorized",
    403: "Client.Forbidden",
    404: "Client.NotFound",
    413: "Client.TooLarge",
    429: "Client.TooManyRequests",
    503: "Server.Unavailable",
}
# SOAP 1.1 sends a fault about the message with status 500. Refusals that HTTP clients act on keep their own.
MESSAGE_FAULTS = (HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND)


def as_xml_text(text: str) -> str:
    """One character stands for one, so offsets into the text stay true."""
    return NOT_XML.sub("\ufffd", text)


class _NoDoctype:
    def doctype(self, *_: object) -> None:
        raise InputError("a SOAP message must not have a DOCTYPE")

    def close(self) -> None:
        """lxml wants it of every target."""


def parse_envelope(body: bytes, charset: str | None) -> etree._Element:
    if not body.strip():
        raise InputError("the request is empty; post a SOAP 1.1 envelope as /soap?wsdl describes")
    check_count(body.count(b"<"), MAX_TAGS, "XML tags")
    try:
        # The first pass stops at a DOCTYPE before any entity is read, which makes lifting libxml2's limits safe.
        etree.fromstring(body, _parser(charset, _NoDoctype()))
        envelope: etree._Element = etree.fromstring(body, _parser(charset))
    except (etree.XMLSyntaxError, LookupError, ValueError) as error:
        raise InputError(f"the request is not well-formed XML: {error}") from error
    if envelope.tag != f"{{{SOAP_11}}}Envelope" or envelope.find(f"{{{SOAP_11}}}Body/*") is None:
        raise InputError(f"expected an Envelope of SOAP 1.1 ({SOAP_11}) whose Body holds a call")
    return envelope


def _parser(charset: str | None, target: Any = None) -> Any:
    """An image in Base64 can pass libxml2's limit of 10 MB for one text."""
    options: dict[str, Any] = {
        "huge_tree": True,
        "resolve_entities": False,
        "remove_comments": True,
        "remove_pis": True,
    }
    return etree.XMLParser(encoding=charset, target=target, **options)


def enveloped(content: etree._Element) -> bytes:
    return etree.tostring(_SOAP.Envelope(_SOAP.Body(content)), xml_declaration=True, encoding="UTF-8")


def fault_response(refusal: HTTPException) -> Response:
    status = refusal.status_code
    code = FAULT_CODES.get(status, "Client" if status < HTTPStatus.INTERNAL_SERVER_ERROR else "Server")
    fault = _SOAP.Fault(E.faultcode(f"soap:{code}"), E.faultstring(as_xml_text(refusal.detail)))
    return Response(enveloped(fault), 500 if status in MESSAGE_FAULTS else status, refusal.headers, MEDIA_TYPE)
