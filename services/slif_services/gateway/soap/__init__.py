"""The SOAP 1.1 service. spyne describes, validates and serialises; HTTP, parsing and faults are the gateway's own."""

from slif_services.gateway.soap.compat import import_spyne

import_spyne()
