"""One JSON object a line on standard error, with the id of the request that the line belongs to."""

import json
import logging
from datetime import UTC, datetime
from typing import Literal

from slif import tracing
from slif.settings import Environment


class LogSettings(Environment):
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least level that `slif service` logs. At `info` every call and HTTP request is a line."""


class JsonFormatter(logging.Formatter):
    """Adds the dictionary that a caller passes as `extra={"fields": ...}`."""

    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": tracing.request_id(),
            "exception": record.exc_info and self.formatException(record.exc_info),
        }
        return json.dumps({key: value for key, value in line.items() if value} | getattr(record, "fields", {}))


def log_as_json(service: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("slif", "slif_services"):
        logging.getLogger(package).setLevel(LogSettings().log_level.upper())
    # DBOS adds a handler of its own to a logger that has none.
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("dbos").propagate = False
