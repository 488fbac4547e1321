"""Drives spyne step by step, without its WSGI transport."""

import copy
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

import spyne
from lxml import etree
from pydantic import BaseModel, TypeAdapter, ValidationError
from spyne.interface.wsdl import Wsdl11
from spyne.protocol.soap import Soap11
from spyne.server import ServerBase

from slif.errors import InputError
from slif_services.gateway.context import Visit
from slif_services.gateway.refusals import as_input_error
from slif_services.gateway.soap.envelope import SOAP_11, enveloped
from slif_services.gateway.soap.procedures import PROCEDURES
from slif_services.gateway.soap.schema import NAMESPACE, from_soap, member_type, soap_type, write

ADDRESS = "{http://schemas.xmlsoap.org/wsdl/soap/}address"


class _ParsedSoap(Soap11):  # type: ignore[misc]
    def create_in_document(self, ctx: Any, charset: str | None = None) -> None:
        # With no ids given, spyne follows no `href`, of which a few can unfold into millions.
        ctx.in_document = (ctx.in_string, {})


class _Server(ServerBase):  # type: ignore[misc]
    transport = "http://schemas.xmlsoap.org/soap/http"


class SoapService:
    def __init__(self) -> None:
        service = type("Slif", (spyne.Service,), {procedure.__name__: _rpc(procedure) for procedure in PROCEDURES})
        reader = _ParsedSoap(validator="lxml", parse_xsi_type=False)
        application = spyne.Application([service], NAMESPACE, "Slif", in_protocol=reader, out_protocol=Soap11())
        self._server = _Server(application)
        wsdl = Wsdl11(application.interface)
        wsdl.build_interface_document("")
        self._wsdl = etree.fromstring(wsdl.get_interface_document())
        # The schema has one error log, so without this a caller could be told of another's message.
        self._validating = threading.Lock()

    def wsdl(self, address: str) -> bytes:
        document = copy.deepcopy(self._wsdl)
        for element in document.iter(ADDRESS):
            element.set("location", address)
        return etree.tostring(document, xml_declaration=True, encoding="UTF-8")

    def call(self, visit: Visit, envelope: etree._Element) -> bytes:
        context = self._read(envelope)
        message = context.descriptor.out_message
        response = etree.Element(f"{{{NAMESPACE}}}{message.get_type_name()}", nsmap={"tns": NAMESPACE})
        ((name, kind),) = message._type_info.items()
        write(response, name, context.function(visit, *context.in_object), kind)
        return enveloped(response)

    def _read(self, envelope: etree._Element) -> Any:
        if envelope.find(f"{{{SOAP_11}}}Body/{{{SOAP_11}}}Fault") is not None:
            raise InputError("expected a call, not a fault")
        context = spyne.MethodContext(self._server, spyne.MethodContext.SERVER)
        context.in_string = envelope
        with self._validating:
            context, *_ = self._server.generate_contexts(context)
        if context.in_error is None:
            self._server.get_in_object(context)
        if context.in_error is not None:
            message = context.in_error.faultstring
            raise InputError(message.decode() if isinstance(message, bytes) else message)
        return context


@cache
def soap_service() -> SoapService:
    return SoapService()


def _rpc(procedure: Callable[[Visit, Any], BaseModel]) -> Any:
    _, (name, argument), (_, result) = get_type_hints(procedure).items()
    kind, adapter = member_type(argument, required=True), TypeAdapter(argument)

    def method(visit: Visit, value: Any) -> Any:
        try:
            checked = adapter.validate_python(from_soap(value, kind))
        except ValidationError as error:
            raise as_input_error(error) from error
        return procedure(visit, checked)

    method.__name__, method.__doc__ = procedure.__name__, procedure.__doc__
    return spyne.rpc(kind, _args=(name,), _returns=soap_type(result))(method)
