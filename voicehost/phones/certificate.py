"""The certificate for https, without which no browser gives a page its microphone.

It is kept, since each new one brings the browser's warning back on every phone.
"""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voicehost.system.files import replace_whole

LIFE = timedelta(days=800)  # Apple takes at most 825
MARGIN = timedelta(days=7)  # at either end, for wrong clocks and a host that stays on
MOST_ADDRESSES = 16


class Certificate:
    def __init__(self, home: Path) -> None:
        self.path = home / "phones.pem"
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)

    def cover(self, addresses: list[str]) -> None:
        """Make a new one only if the kept one will not do for these. Raises OSError if the disk refuses."""
        wanted, now = [IPv4Address(it) for it in addresses], datetime.now(UTC)
        try:
            kept = x509.load_pem_x509_certificate(self.path.read_bytes())
            names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
            known = [it for it in names.get_values_for_type(x509.IPAddress) if isinstance(it, IPv4Address)]
            fresh = kept.not_valid_before_utc <= now < kept.not_valid_after_utc - MARGIN
            self.context.load_cert_chain(self.path)
        except (OSError, ValueError, x509.ExtensionNotFound):
            known, fresh = [], False
        if not (fresh and set(wanted) <= set(known)):
            # A laptop that moves between two homes is then known in both.
            replace_whole(self.path, _made([*dict.fromkeys([*wanted, *known])][:MOST_ADDRESSES], now))
            self.context.load_cert_chain(self.path)


def _made(addresses: list[IPv4Address], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "voicehost")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - MARGIN)
        .not_valid_after(now + LIFE)
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
