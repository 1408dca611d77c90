"""The certificate for --https: one made here and kept, or the user's own."""

import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ginsight.api.errors import Refusal
from ginsight.api.log.files import folder_errors, write_whole

_LIFETIME = timedelta(days=397)
"""Just under the 398 days that browsers have long held certificates to."""

_MARGIN = timedelta(days=2)
"""For a phone whose clock is off, and so that none runs out in the middle of a game."""


@dataclass(frozen=True)
class Certificate:
    file: Path
    key_file: Path | None = None
    """None when the private key is in the same file."""

    def read(self) -> x509.Certificate:
        """Raises `Refusal` unless a server could start with it."""
        try:
            # With a password given, OpenSSL fails on an encrypted key where it would otherwise prompt.
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.file, self.key_file, password="")
            return x509.load_pem_x509_certificate(self.file.read_bytes())
        except (ssl.SSLError, ValueError):
            reason = "it must be in PEM format, with its own private key, unencrypted, in it or in --cert-key"
        except OSError as error:
            reason = f"it or its key cannot be read ({error.strerror})"
        raise Refusal("bad_certificate", f"The certificate {self.file} cannot be used: {reason}.")

    @property
    def fingerprint(self) -> str:
        return self.read().fingerprint(hashes.SHA256()).hex(":").upper()


def kept_certificate(folder: Path, hosts: Sequence[str]) -> Certificate:
    """The same one for as long as it covers these hosts, since each new one brings the warning back."""
    certificate = Certificate(folder / "certificate.pem")
    names = {_name(host) for host in hosts}
    try:
        kept = certificate.read()
        covered = set(kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        if names <= covered and datetime.now(UTC) + _MARGIN < kept.not_valid_after_utc:
            return certificate
        names |= covered  # a laptop that goes between home and club keeps one certificate for both
    except (Refusal, x509.ExtensionNotFound):
        pass
    with folder_errors(folder):
        write_whole(certificate.file, _self_signed(names))
    return certificate


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _self_signed(names: set[x509.GeneralName]) -> bytes:
    """It is no authority, so a phone that trusts it trusts nothing else because of it."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Ginsight")])
    start = datetime.now(UTC) - _MARGIN
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(sorted(names, key=str)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
