"""Where the gateway listens, whom it lets in, and how much it takes."""

from ipaddress import ip_address

from pydantic import Field, HttpUrl, PositiveInt, SecretStr

from slif.settings import Environment


class GatewaySettings(Environment):
    host: str = "127.0.0.1"
    """The address to listen on. Any but a loopback address needs an API key to exist."""
    port: int = Field(8000, ge=0, le=65535)
    """The port to listen on; 0 takes a free one."""
    public_url: HttpUrl | None = None
    """Scheme and host under which a proxy or Ingress offers the gateway, for the WSDL and for links."""
    trusted_proxies: str = "127.0.0.1,::1"
    """Addresses or networks, separated by commas, whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    admin_key: SecretStr | None = Field(None, min_length=24)
    """A key with the admin role that needs no row in the database, for a first start. At least 24 characters."""
    anonymous_read: bool = True
    """Whether public papers can be searched and read without a key."""
    requests_per_minute: PositiveInt = 1200
    """Rate limit of a key, or of an address without one, at each gateway. Ten images count as one request."""
    max_upload_mb: PositiveInt = 400
    """The largest request from a caller who may submit. Others may send 1 MB."""
    max_analyses: PositiveInt = 16
    """Posted figures in hand at once, running or waiting. More get 429."""
    withheld_licenses: str = ""
    """Licences whose papers' images are not served, separated by commas, as in `CC BY-NC*,unknown`."""

    @property
    def on_loopback(self) -> bool:
        return is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
