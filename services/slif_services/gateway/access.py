"""Who is calling, and whether they may."""

import hmac
from ipaddress import ip_network
from urllib.parse import urlsplit

from starlette.requests import Request

from slif.errors import ForbiddenError, InputError, SlifError
from slif.records.access import OPERATOR, Caller, Role
from slif.store.keys import Key, Keys, hash_of
from slif_services.gateway.refusals import needs_key
from slif_services.gateway.settings import GatewaySettings, is_loopback
from slif_services.gateway.throttle import RateLimiter

COOKIE = "slif_key"
IMAGE_COST = 0.1
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip", "via")


def require(caller: Caller, role: Role) -> Caller:
    if role in caller.roles:
        return caller
    if caller.owner is None:
        raise needs_key(f"this needs an API key with the {role} role")
    raise ForbiddenError(f"this key lacks the {role} role")


class Access:
    def __init__(self, keys: Keys, settings: GatewaySettings) -> None:
        self._keys = keys
        self._settings = settings
        self._limiter = RateLimiter(settings.requests_per_minute)
        self._public = urlsplit(str(settings.public_url)).netloc if settings.public_url else None
        self._private_machine = settings.on_loopback and not (self._public or settings.admin_key)

    def check_start(self) -> None:
        if not (self._settings.on_loopback or self._settings.admin_key or self._keys.ever_made()):
            raise SlifError(
                f"listening on {self._settings.host} needs an API key: make one with `slif keys create OWNER`"
            )

    def check_source(self, request: Request) -> None:
        """Keeps other sites' pages out, also those that point their own name at this machine."""
        host = request.headers.get("host", "").lower()
        try:
            name, origin = urlsplit(f"//{host}").hostname, urlsplit(request.headers.get("origin", f"//{host}")).netloc
        except ValueError as error:
            raise InputError("the Host or Origin header is malformed") from error
        if self._settings.on_loopback and not (is_loopback(name or "") or host == self._public):
            raise ForbiddenError("this server answers only to localhost; set SLIF_PUBLIC_URL to give it another name")
        if origin.lower() not in (host, self._public):
            raise ForbiddenError("requests from other sites' pages are refused")

    def admit(self, request: Request) -> Caller:
        """Names the caller and counts the request against their rate limit."""
        header = request.headers.get("authorization")
        key = self.find(_bearer(header) if header else request.cookies.get(COOKIE, ""))
        if not (key or header) and self._is_sole_user(request):
            return Caller.operator()
        cost = IMAGE_COST if request.method == "GET" and request.scope["path"].endswith("/image") else 1
        self._limiter.charge(key.id if key else _address(request), cost)
        if key:
            return key.caller
        if header:
            raise needs_key("the API key is unknown or revoked; send it as `Authorization: Bearer KEY`")
        return Caller(roles=["read"] if self._settings.anonymous_read else [])

    def find(self, secret: str) -> Key | None:
        admin_key = self._settings.admin_key
        if admin_key and hmac.compare_digest(hash_of(secret), hash_of(admin_key.get_secret_value())):
            return Key("admin", OPERATOR, "admin")
        return self._keys.find(secret) if secret else None

    def _is_sole_user(self, request: Request) -> bool:
        """Until a store has keys, whoever sits at its machine is the operator. A proxy's visitors are not."""
        proxied = any(name in request.headers for name in PROXY_HEADERS)
        return self._private_machine and not proxied and not self._keys.ever_made()


def _bearer(header: str) -> str:
    scheme, _, secret = header.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _address(request: Request) -> str:
    host = request.client.host if request.client else ""
    try:
        # One IPv6 customer has a whole /64.
        return str(ip_network(f"{host}/64", strict=False)) if ":" in host and "." not in host else host
    except ValueError:
        return host
