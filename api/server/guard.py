"""The door: checks each request's Host, Origin and key, and puts protective headers on each answer."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginsight.api.errors import Refusal
from ginsight.api.forms.events import PhoneJoined
from ginsight.api.routes.events import Events
from ginsight.api.routes.refusals import respond, status_of
from ginsight.api.server.access import Access
from ginsight.api.server.refusal_page import refusal_page

PUBLIC_ROUTES = "/api/"
"""All that another origin may call: the page's own routes hand out the key."""

_COOKIE = "ginsight_key"
_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep one."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob: data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access, events: Events) -> None:
        self.app = app
        self._access = access
        self._events = events

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        headers = dict(_HEADERS)
        answer: ASGIApp = self.app
        try:
            self._check_site(request)
            if not self._access.is_laptop(request):
                headers |= self._admit_phone(request)
        except Refusal as refusal:
            answer = _turn_away(request, refusal)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in headers.items():
                    sent.setdefault(name, value)
            await send(message)

        await answer(scope, receive, send_with_headers)

    def _check_site(self, request: HTTPConnection) -> None:
        host = request.headers.get("host", "")
        if not self._access.answers_to(host):
            message = f"Ginsight does not answer to “{host[:100]}”. Add the name with --allow-host."
            raise Refusal("unknown_host", message)
        origin = request.headers.get("origin")
        foreign = origin is not None and origin.partition("://")[2].lower() != host.lower()
        # Pictures and scripts are fetched with no Origin. A link from elsewhere may still open the page.
        embedded = (
            request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and request.headers.get("sec-fetch-dest") != "document"
        )
        invited = origin in self._access.apps and request.url.path.startswith(PUBLIC_ROUTES)
        if (foreign or embedded) and not invited:
            message = "Other web sites may not use Ginsight. To let your own in, use --allow-origin."
            raise Refusal("foreign_origin", message)

    def _admit_phone(self, request: HTTPConnection) -> dict[str, str]:
        """Check the key, and return the header that lets a browser in from now on."""
        key = self._access.key
        if key is None:
            raise Refusal("laptop_only", "To let other devices in, start Ginsight with --lan.")
        if key.reload():
            self._events.hang_up()
        scanned = key.matches(request.query_params.get("key", ""))
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        if not (scanned or key.matches(bearer) or key.matches(request.cookies.get(_COOKIE, ""))):
            proxied = self._access.everyone_needs_key and not self._access.origins
            how = "Open the link that holds the key" if proxied else "Scan the QR code on the laptop"
            raise Refusal("key_needed", f"{how} to join.")
        if not self._access.phone_connected:
            self._access.phone_connected = True
            self._events.announce(PhoneJoined())
        if not scanned:
            return {}
        # Not Secure, even under --https: the key must still be accepted after a restart on plain HTTP.
        return {
            "Set-Cookie": f"{_COOKIE}={key.text}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        }


def _turn_away(request: HTTPConnection, refusal: Refusal) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status_of(refusal) == 401 else None
    if request.scope["path"] != "/" or "text/html" not in request.headers.get("accept", ""):
        return respond(refusal, headers)
    return refusal_page(refusal.message, status_of(refusal), headers)
