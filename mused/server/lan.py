"""Serving a classroom's phones. They give a page the microphone only over HTTPS."""

import html
import ipaddress
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from mused.data_folder import data_folder, write_private

CERTIFICATE_LIFE = timedelta(days=397)  # The longest that every browser accepts.
RENEWAL_MARGIN = timedelta(days=30)
JOIN_PATH = re.compile(r"/join/[A-Z0-9]+")  # A class's QR code comes by the help page, which passes it on.
VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "utun",
    "tun",
    "bridge",
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the school's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def self_signed_certificate(addresses: list[str]) -> Path:
    """A PEM file with a certificate and its key. It is kept while it fits, since each new one warns everybody again."""
    path = data_folder() / "lan-certificate.pem"
    names = [x509.DNSName("localhost"), *(x509.IPAddress(ipaddress.ip_address(ip)) for ip in ["127.0.0.1", *addresses])]
    now = datetime.now(UTC)
    if path.exists():
        old = x509.load_pem_x509_certificate(path.read_bytes())
        covered = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(covered) and old.not_valid_after_utc > now + RENEWAL_MARGIN:
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "MusEd")])
    start = now - timedelta(days=1)  # for phones whose clock is behind
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + CERTIFICATE_LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_private(path, certificate.public_bytes(pem) + private)
    return path


@contextmanager
def help_page(listener: socket.socket, *, app_url: str) -> Iterator[None]:
    """Serve the plain-HTTP page that the QR codes open. It prepares a student for the certificate warning."""
    template = Template(Path(__file__).with_name("lan_help.html").read_text(encoding="utf-8"))

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            onward = JOIN_PATH.match(self.path)
            page = template.substitute(url=html.escape(app_url + (onward[0] if onward else ""))).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, format: str, *args: object) -> None:
            """Who scanned the code is nobody's business."""

    with ThreadingHTTPServer(listener.getsockname(), Handler, bind_and_activate=False) as server:
        server.socket.close()
        server.socket = listener
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
