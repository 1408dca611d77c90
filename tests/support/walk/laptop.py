"""The server of the walk. Its time passes only with the camera's frames, and the page can wait for all its news."""

from typing import ClassVar

from starlette.responses import Response

from ginsight.api.forms.events import EventJson
from walk.tables import jpeg

AN_HOUR = 3600.0
FRAME_SECONDS = 1.0


class _Mark(EventJson):
    """Events arrive in order, so a page that has heard this one has heard all before it."""

    name: ClassVar[str] = "mark"


class Laptop:
    """The application, with two addresses for in_page.js. `table` names what lies before the camera."""

    def __init__(self, app):
        self._app, self._services = app, app.state.services
        self.seconds, self.table = 0.0, None

    async def __call__(self, scope, receive, send):
        answer = self._app
        match scope.get("path"):
            case "/walk/mark":
                self._services.events.announce(_Mark())
                answer = Response()
            case "/walk/table":
                answer = Response(jpeg(self.table), media_type="image/jpeg")
            case "/ui/live/frames":
                self.seconds += FRAME_SECONDS
        await answer(scope, receive, send)

    def end_countdown(self):
        self.seconds += AN_HOUR
        self._services.calls.save_due()
