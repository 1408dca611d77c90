"""One step at a time in the browser, and what must hold after each."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import TimeoutError as TimedOut

from walk.screens import route_of

NOWHERE = "/nowhere"
_CHOOSER_MS = 10_000
_ANYWHERE = "any screen"
_IN_PAGE = Path(__file__).with_name("in_page.js")
_NOTE_ADDRESSES = """for (const name of ["pushState", "replaceState"]) {
    const change = history[name].bind(history);
    history[name] = (...given) => { (window.visited ??= []).push(location.hash.slice(1)); change(...given); };
}"""

PLAYERS_MISTAKES = {
    *("not_a_picture", "bad_json", "bad_export", "bad_backup"),  # the wrong file
    *("unknown_card", "bad_amount", "impossible_count"),  # a slip in typing
    *("illegal_knock", "upcard_needed", "illegal_under_new_rules", "two_players", "same_player"),
}
"""The codes of refusals that a player's own input earns. Any other is of a request that the page made up."""

_PROGRAMMERS_WORDS = re.compile(
    r"\b[a-z]+(_[a-z]+)+\b|“[a-z][a-z.\d]+”(:| is (missing|not a known))"
    r"|\b(undefined|NaN|null|false)\b|\[object|Input should"
)


class Control(NamedTuple):
    place: str
    panel: str
    """The title of its dialog, if it is in one."""
    name: str
    kind: str
    odd: bool = False
    """A field or a file button counts twice: it is also given something that it may not expect."""


@dataclass(frozen=True)
class Press:
    control: Control
    luck: int = 0
    """Chooses among controls of one name, and among the values for a field."""
    twice: bool = False


BACK, RELOAD = "Back in the browser", "Reload"


def _controls(route, panel, name, kind):
    """What there is to do with one thing on the screen."""
    place = _ANYWHERE if panel == "live bar" else route.place if name.startswith("Save") else route.screen
    yield Control(place, panel, name, kind)
    if kind in ("text", "number") or (kind not in ("button", "way out", "select") and not panel):
        yield Control(_ANYWHERE, panel, name, kind, odd=True)


class Player:
    """`inputs` gives `text(control, luck, field)` and `file(control)`, and the `names` that players go by."""

    def __init__(self, phone, inputs):
        self.page, self._phone, self._inputs = phone.page, phone, inputs
        self.visible, self.text = [], ""
        self.routes, self.faults, self.doing = set(), {}, []
        names = sorted(inputs.names, key=len, reverse=True)
        self.page.add_init_script(f"{_IN_PAGE.read_text(encoding='utf-8')}; walk.names = {names!r};")
        self.page.add_init_script(_NOTE_ADDRESSES)
        self._devtools = self.page.context.new_cdp_session(self.page)
        # Playwright begins to catch file choosers only some time after it has a listener for them.
        self.page.on("filechooser", lambda _: None)
        # The walk judges refusals by their codes.
        phone.expect_failed_requests(r"status of 4\d\d")
        self.page.reload()

    def start_afresh(self, title):
        """Leave every game, and forget what this device has remembered."""
        self.go(NOWHERE)
        self.page.evaluate(
            "() => { localStorage.clear(); sessionStorage.clear(); walk.refuseCamera = false; }"
        )
        if any(control.panel for control in self.visible):  # a camera without a game is still on
            self.take(RELOAD)
        self._devtools.send("Page.resetNavigationHistory")
        self.doing = [title]

    def go(self, address):
        self.page.evaluate(
            """async to => { if (location.hash === `#${to}`) return;
                location.hash = to;
                await new Promise(resolve => addEventListener("hashchange", resolve, { once: true })); }""",
            address,
        )
        self.look(meanwhile=True)

    def press(self, name, text=None, luck=0):
        """For setting a scene: the control whose name ends so."""
        found = [each for each in self.visible if each.name.endswith(name)]
        assert found, f"No {name!r} after {self.doing}: {self.visible}"
        self.take(Press(found[0], luck), text)

    def take(self, step, text=None):
        """Returns whether the step could be taken."""
        if step == BACK:
            self.page.evaluate("history.back()")
        elif step == RELOAD:
            self.page.reload()
        elif step.control not in self.visible:
            return False
        else:
            return self._press(step, text)
        self.doing.append(step)
        self.look()
        return True

    def _press(self, step, text):
        control = step.control
        aim = self.page.evaluate("given => walk.aim(...given)", [control.panel, control.name, step.luck])
        if not aim.get("spot"):
            if not aim.get("gone"):
                self._fault(f"Something covers {control}")
            self.look()
            return False
        self.doing.append(control.name + " (odd)" * control.odd + " twice" * step.twice)
        if control.kind in ("text", "number"):
            self._type(text or self._inputs.text(control, step.luck, aim))
            if control.odd:
                self.page.keyboard.press("Enter")
                self.look()
                self._type(aim["value"])
        elif control.kind == "select":
            self.page.evaluate("which => walk.chooseOption(which)", step.luck)
        elif control.kind in ("button", "way out"):
            self.page.touchscreen.tap(*aim["spot"])
            if not self.look(tapped=True, hold=step.twice):
                # The screen moved under the finger. A control that no tap ever reaches stays unpressed.
                self.look()
                return False
            if step.twice:
                self.page.touchscreen.tap(*aim["spot"])
                self.look()
            return True
        else:
            try:
                with self.page.expect_file_chooser(timeout=_CHOOSER_MS) as chooser:
                    self.page.touchscreen.tap(*aim["spot"])
            except TimedOut:
                self.look()
                return False
            chooser.value.set_files(self._inputs.file(control, text))
        self.look()
        return True

    def _type(self, text):
        if self.page.evaluate("walk.selectText()"):
            self.page.keyboard.insert_text(text) if text else self.page.keyboard.press("Delete")

    def look(self, **options):
        """Returns whether the last tap, if there was one, reached its control."""
        seen = self.page.evaluate(
            "async options => ({ ...await walk.look(options), visited: window.visited?.splice(0) ?? [] })",
            options,
        )
        route, self.text = route_of(seen["address"]), seen["text"]
        self.routes |= {route, *map(route_of, seen["visited"])}
        self.visible = [control for found in seen["controls"] for control in _controls(route, *found)]
        for refusal in seen["refusals"]:
            if refusal.get("code") not in PLAYERS_MISTAKES:
                address = re.sub(r"[\da-f]{8,}|\?.*", "", refusal["url"])
                self._fault(
                    f"Refused: {refusal['method']} {address} {refusal.get('code')}: {refusal.get('message')}"
                )
        if found := _PROGRAMMERS_WORDS.search(self.text):
            self._fault(
                f"Not in players' words: {self.text[max(0, found.start() - 40) : found.end() + 40]!r}"
            )
        if seen["ambush"] is not None and not seen.get("missed"):
            self._fault(f"The second tap of a double tap on {self.doing[-1]!r} lands on {seen['ambush']!r}")
        if seen["tooWide"]:
            self._fault(f"{route.place} scrolls sideways")
        for error in self._phone.unexpected_errors():
            self._fault(f"Script error: {error}")
        self._phone.errors.clear()
        return not seen.get("missed")

    def _fault(self, what):
        self.faults.setdefault(what, " > ".join(self.doing))
