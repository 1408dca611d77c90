"""The page for a device that is turned away. It may fetch no file, so it carries its own style."""

import hashlib
from base64 import b64encode
from collections.abc import Mapping
from html import escape

from starlette.responses import HTMLResponse

_STYLE = """
body { margin: 0; background: #f1ecde; color: #1d2521; font: 1.1rem/1.4 system-ui, sans-serif }
h1 { margin: 0; padding: 36px 20px 24px; background: #124a38; color: #fbf7ea; font: 600 2.4rem Georgia, serif }
p, form { max-width: 34rem; margin: 12px; padding: 20px; border-radius: 14px; background: #fffdf7 }
input, button { display: block; box-sizing: border-box; margin-top: 10px; padding: 10px 16px; font: inherit }
input { width: 100% }
@media (prefers-color-scheme: dark) { body { background: #0d1512; color: #edeadf } p, form { background: #18231e } }
"""
_STYLE_HASH = b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; frame-ancestors 'none'"
# An app on a phone's Home Screen has no address bar, and links never open in it.
_KEY_BOX = (
    '<form><label>Or paste the link or the key<input name="key" type="password" required></label>'
    "<button>Open Ginsight</button></form>"
)


def refusal_page(message: str, status: int, headers: Mapping[str, str] | None) -> HTMLResponse:
    page = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
        f'<title>Ginsight</title><link rel="icon" href="data:,"><style>{_STYLE}</style>'
        f"<main><h1>Ginsight</h1><p>{escape(message)}</p>{_KEY_BOX if status == 401 else ''}</main></html>"
    )
    return HTMLResponse(page, status, {**(headers or {}), "Content-Security-Policy": _POLICY})
