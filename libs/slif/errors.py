"""Errors whose message is written for the user. The gateway and the command line show them as they are."""


class SlifError(Exception):
    """Base of all errors that are shown without a traceback."""


class InputError(SlifError):
    """A file, query or option that cannot be used."""


class LimitError(InputError):
    """Input past a stated limit."""


class NotFoundError(SlifError):
    """No such record, or none that the caller may see."""


class UnavailableError(SlifError):
    """A service or the store is down or overloaded; the same call may work later."""


class ForbiddenError(SlifError):
    """The caller may see the record, but not do this with it."""


class OverloadedError(UnavailableError):
    """Too much is waiting already."""
