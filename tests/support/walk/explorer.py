"""Which control to press next, and how to get back to one that was seen and not pressed."""

from dataclasses import dataclass, replace
from random import Random

from walk.player import BACK, RELOAD, Press

DOUBLE_TAPS, BACKS, RELOADS = 0.2, 0.08, 0.02
"""As shares of the first presses of controls."""
MOST_DETOURS = 12
MOST_STEPS = 10_000
"""Several times what is needed. A walk that goes on finding controls has met a name that keeps changing."""


@dataclass(frozen=True)
class Way:
    scene: object
    steps: tuple


class Explorer:
    """A scene is a function that lays out fresh games and opens a screen. Every way to a control begins at one."""

    def __init__(self, player, stage, seed):
        self._player, self._stage, self._random = player, stage, Random(seed)
        self.steps, self.pressed = [], set()
        self.found = {}
        """For each control, the shortest way by which it was seen, step for step."""
        self._short_cuts = {}
        """Only the presses that brought each other up, which is mostly enough."""
        self._detours = {}
        """Further ways to each, since the shortest may have relied on something that the device remembered."""
        self._tried = set()

    def walk(self, scenes):
        for scene in scenes:
            self._begin(scene)
            self._press_all_at_hand()
        while len(self.steps) < MOST_STEPS and self._seek():
            self._press_all_at_hand()

    def _press_all_at_hand(self):
        while len(self.steps) < MOST_STEPS:
            if here := [each for each in self._at_hand() if each not in self.pressed]:
                self._press_one(here)
            elif not self._step_aside():
                return

    def _at_hand(self):
        """Not what the browser's Back has led to: whatever was found from there would be far from any scene."""
        return [each for each in self._player.visible if BACK not in self._causes[each]]

    def _press_one(self, controls):
        staying = [each for each in controls if each.kind != "way out"]
        control = self._random.choice(staying or controls)
        luck = self._random.randrange(1000)
        # A double tap can undo itself, as on a switch, so the control still gets its single one.
        twice = control.kind in ("button", "way out") and self._random.random() < DOUBLE_TAPS
        if twice:
            self._take(Press(control, luck, twice=True))
        if not (self._take(Press(control, luck)) or twice):
            self._player.visible = [each for each in self._player.visible if each != control]
            return
        self.pressed.add(control)
        whim = self._random.random()
        if whim < BACKS + RELOADS:
            self._take(BACK if whim < BACKS else RELOAD)

    def _waiting(self, ways):
        waiting = [(control, way) for control, way in ways.items() if control not in self.pressed]
        return sorted(waiting, key=lambda each: len(each[1].steps))

    def _step_aside(self):
        """Bring up a control that is still to be pressed, if one press here may do that, as by opening a dialog."""
        at_hand = self._at_hand()
        for control, way in self._waiting(self._short_cuts):
            last = way.steps[-1:]
            if last and getattr(last[0], "control", None) in at_hand and self._first_try(control, last):
                self._follow(last, control)
                return True
        return False

    def _seek(self):
        """Go from a scene to a control that is still to be pressed. Returns False when no way is left to try."""
        detours = [
            (each, way) for each, ways in self._detours.items() if each not in self.pressed for way in ways
        ]
        for control, way in (*self._waiting(self._short_cuts), *self._waiting(self.found), *detours):
            if self._first_try(control, way):
                self._begin(way.scene)
                self._follow(way.steps, control)
                return True
        return False

    def _first_try(self, *attempt):
        new = attempt not in self._tried
        self._tried.add(attempt)
        return new

    def _follow(self, steps, control):
        for step in steps:
            if control in self._player.visible:
                break
            self._take(step)
        if control in self._player.visible:
            self._press_one([control])

    def _begin(self, scene):
        self._player.start_afresh(scene.__name__)
        self._stage.clear()
        scene(self._stage)
        self._scene, self._trail, self._causes = scene, (), {}
        self._note(())

    def _take(self, step):
        if not self._player.take(step):
            self._note(self._trail)  # the screen may have moved on by itself
            return False
        self.steps.append(step)
        self._trail += (step,)
        is_press = isinstance(step, Press)
        self._note(
            (*self._causes.get(step.control, ()), replace(step, twice=False)) if is_press else self._trail
        )
        return True

    def _note(self, cause):
        """`cause` is what brought up the controls that are new on the screen."""
        self._causes = {each: self._causes.get(each, cause) for each in self._player.visible}
        for control, steps in self._causes.items():
            detours = self._detours.setdefault(control, [])
            if len(detours) < MOST_DETOURS and Way(self._scene, steps) not in detours:
                detours += [Way(self._scene, steps), Way(self._scene, self._trail)]
            for ways, way in ((self._short_cuts, steps), (self.found, self._trail)):
                if control not in ways or len(way) < len(ways[control].steps):
                    ways[control] = Way(self._scene, way)
