"""What the server says of itself."""

from pydantic import BaseModel


class HealthJson(BaseModel):
    status: str
    version: str


class ConnectionJson(BaseModel):
    """How a phone can join."""

    lan: bool
    https: bool
    url: str | None
    other_urls: list[str]
    qr: str | None
    phone_connected: bool
