"""The door: checks each request's Host, Origin and key, and puts protective headers on each answer."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginsight.api.errors import Refusal
from ginsight.api.forms.events import PhoneJoined
from ginsight.api.routes.refusals import respond, status_of
from ginsight.api.routes.services import Services
from ginsight.api.server.access import Access, is_loopback
from ginsight.api.server.key import Key, same
from ginsight.api.server.keyless import is_keyless
from ginsight.api.server.refusal_page import refusal_page

PUBLIC_ROUTES = "/api/"
"""All that another origin may call: the page's own routes hand out the key."""

_PAGES = ("/", "/docs")
"""Where an address bar would go on showing the key."""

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
    def __init__(self, app: ASGIApp, access: Access, key: Key, services: Services) -> None:
        self.app = app
        self._access, self._key, self._services = access, key, services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        headers = dict(_HEADERS)
        try:
            self._check_site(request)
            answer = await self._admit(request, headers)
        except Refusal as refusal:
            answer = _turn_away(request, refusal)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in headers.items():
                    sent.setdefault(name, value)
                if message["status"] == 503:  # a busy server needs the connection back
                    sent["Connection"] = "close"
            await send(message)

        await answer(scope, receive, send_with_headers)

    def _check_site(self, request: HTTPConnection) -> None:
        host = request.headers.get("host", "")
        if not self._access.answers_to(host):
            message = f"Ginsight does not answer to “{host[:100]}”. Add the name with --allow-host."
            raise Refusal("unknown_host", message)
        origin = request.headers.get("origin")
        site = request.headers.get("sec-fetch-site")
        # A proxy may rewrite the Host, so the browser's own word comes first. Over plain HTTP it gives none.
        foreign = site != "same-origin" and origin and origin.partition("://")[2].lower() != host.lower()
        # Pictures and scripts are fetched with no Origin. A link from elsewhere may still open the page.
        embedded = site in ("cross-site", "same-site") and request.headers.get("sec-fetch-dest") != "document"
        invited = origin in self._access.apps and request.url.path.startswith(PUBLIC_ROUTES)
        if (foreign or embedded) and not invited:
            message = "Other web sites may not use Ginsight. To let your own in, use --allow-origin."
            raise Refusal("foreign_origin", message)

    async def _admit(self, request: HTTPConnection, headers: dict[str, str]) -> ASGIApp:
        """What is to answer. A browser that is let in gets its cookie, among `headers`."""
        key, query, path = self._key, request.query_params, request.scope["path"]
        if key.reload():
            self._services.events.hang_up()
        laptop, on_localhost = self._access.is_laptop(request), is_loopback(request.url.hostname or "")
        # The box on the refusal page may be given the whole link, or a bookmark of some screen.
        linked = same(query.get("key", "").partition("#")[0].rpartition("=")[2].strip(), key.text)
        known = same(request.cookies.get(key.cookie_name, ""), key.cookie)
        bearer = same(request.headers.get("authorization", "").partition(" ")[2], key.text)
        # An iPhone's scanner has cookies of its own, and hands only its address on to Safari.
        handing_on = known and not on_localhost
        ticket = path in _PAGES and key.honours(query.get("ticket", ""), spend=not handing_on)
        if not (linked or known or bearer or ticket):
            if laptop and await is_keyless(request.scope["method"], path, self._services):
                return self.app
            wrong = "That key is wrong, or out of date. " if "key" in query else ""
            raise Refusal("key_needed", wrong + self._how_to_get_in(on_localhost))
        if not (laptop or self._access.phone_connected):
            self._access.phone_connected = True
            self._services.events.announce(PhoneJoined())
        if linked or ticket or (known and path in _PAGES):
            headers |= key.cookie_header
        if path in _PAGES and ("key" in query or ("ticket" in query and not (ticket and handing_on))):
            rest = f"?ticket={key.new_ticket()}" if linked and not on_localhost else ""
            return RedirectResponse(path + rest, 303, {"Cache-Control": "no-store"})
        return self.app

    def _how_to_get_in(self, on_localhost: bool) -> str:
        if self._access.origins and not on_localhost:
            return "Scan the QR code on the laptop to join."
        return "Open the link that Ginsight printed when it started. Its key is also in key.txt, in the data folder."


def _turn_away(request: HTTPConnection, refusal: Refusal) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status_of(refusal) == 401 else None
    if request.scope["path"] not in _PAGES or "text/html" not in request.headers.get("accept", ""):
        return respond(refusal, headers)
    return refusal_page(refusal.message, status_of(refusal), headers)
