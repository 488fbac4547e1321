"""A private authority and one certificate for everything that a test starts."""

import subprocess

from tests.servers import tool

NAMES = "DNS:*.default.svc.localhost,IP:127.0.0.1,IP:127.0.0.2"


def issue(folder):
    """The files of a cert-manager Secret: ca.crt, tls.crt and tls.key."""
    new = [tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc"]
    authority = "-subj /CN=authority -keyout ca.key -out ca.crt -addext keyUsage=keyCertSign"
    server = "-subj /CN=slif -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key"
    server += f" -addext basicConstraints=CA:false -addext subjectAltName={NAMES}"
    folder.mkdir(exist_ok=True)
    for options in (authority, server):
        subprocess.run([*new, *options.split()], cwd=folder, check=True, capture_output=True)
    return {name: (folder / name).read_bytes() for name in ("ca.crt", "tls.crt", "tls.key")}
