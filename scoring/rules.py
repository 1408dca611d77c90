"""The house rules: every setting declared once, with its range and its meaning, and the three presets."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Literal, TypeVar

from ginsight.scoring.cards import Card
from ginsight.scoring.errors import IllegalPlay, MalformedInput, quoted

Value = int | bool | str
_T = TypeVar("_T")

PICTURE_VALUE = 10
_MOST_BONUS = 1000
"""Points. Ten times the largest bonus in any preset, so anything above it is a slip."""
_MOST_EXTRA_BOXES = 10
"""For one hand. Clubs give up to four."""


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A switch that gives a setting one well-known value."""

    value: Value
    label: str
    help: str


@dataclass(frozen=True, slots=True)
class Setting:
    """One house rule, with all that a form or a manual says of it.

    Its type is that of its default, and it is *on* while it has any other value.
    """

    name: str
    default: Value
    label: str
    help: str
    least: int = 0
    most: int = _MOST_BONUS
    choices: tuple[str, ...] = ()
    choice_labels: dict[str, str] = field(default_factory=dict, hash=False)
    """For the choices whose names do not say enough."""
    section: Literal["points", "variants", "club"] = "points"
    """Only those under points are set by choosing a preset."""
    own: bool = False
    """Whether a value that the players chose outlasts their choosing a preset, even under points."""
    needs: tuple[str, ...] = ()
    """It has no effect unless these settings are on."""
    idle_with: tuple[str, ...] = ()
    """It has no effect while any of these is on."""
    conflicts: dict[str, str] = field(default_factory=dict, hash=False)
    """The settings that cannot be on together with it, each with what to tell the players."""
    shortcut: Shortcut | None = None
    usual_target: int | None = None
    """What a game is usually played to while this is on."""

    def check(self, value: object) -> None:
        if isinstance(self.default, bool):
            fits, wanted = isinstance(value, bool), "true or false"
        elif self.choices:
            fits, wanted = value in self.choices, "one of " + ", ".join(self.choices)
        else:
            fits = type(value) is int and self.least <= value <= self.most
            wanted = f"a whole number from {self.least} to {self.most}"
        if not fits:
            text = "the text " if isinstance(value, str) and not self.choices else ""
            raise MalformedInput("bad_rules", f"{self.name} must be {wanted}, not {text}{quoted(value)}.")


def _setting(default: _T, label: str, help: str, **limits: object) -> _T:
    return field(default=default, metadata={"label": label, "help": help, **limits})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Every value a game is played under. The defaults are the `standard` preset."""

    preset: str = "standard"
    """The preset these values started from. It is only a name: the values decide."""

    knock_limit: int = _setting(
        10,
        "Knock limit",
        "The highest count that may knock; 0 is straight gin.",
        most=50,
        own=True,
        shortcut=Shortcut(0, "Straight gin", "No knocking: only gin ends a hand."),
    )
    gin_bonus: int = _setting(25, "Gin bonus", "Added to the defender's count for gin.")
    big_gin_bonus: int = _setting(
        0, "Big gin bonus", "Replaces the gin bonus when all eleven cards meld; 0 counts big gin as gin."
    )
    undercut_bonus: int = _setting(25, "Undercut bonus", "Added to the difference for an undercut.")
    equal_counts: Literal["tie", "undercut"] = _setting(
        "tie",
        "Equal counts",
        "A tie, with no points and no box, or an undercut.",
        choices=("tie", "undercut"),
    )
    target: int = _setting(
        100, "Target", "The points that win a game.", least=1, most=10_000, own=True, idle_with=("endless",)
    )
    game_bonus: int = _setting(
        100, "Game bonus", "For the player who reaches the target.", idle_with=("endless",)
    )
    box_bonus: int = _setting(20, "Box", "For each hand won, to both players, after the game.")
    shutout: Literal["bonus", "double", "double_all"] = _setting(
        "bonus",
        "Shutout",
        "When the loser scored nothing: a bonus, or the winner's hand points or whole total doubled.",
        choices=("bonus", "double", "double_all"),
        choice_labels={"double": "Double points", "double_all": "Double all"},
        idle_with=("endless",),
    )
    shutout_bonus: int = _setting(
        100, "Shutout bonus", "For a shutout, unless it doubles.", idle_with=("shutout", "endless")
    )
    next_dealer: Literal["alternate", "winner", "loser"] = _setting(
        "alternate",
        "Who deals next",
        "The other player, the hand's winner or its loser.",
        choices=("alternate", "winner", "loser"),
    )
    oklahoma: bool = _setting(
        False,
        "Oklahoma",
        "The first upcard's value is the knock limit.",
        section="variants",
        usual_target=150,
    )
    ace_gin_only: bool = _setting(
        False,
        "Ace means gin only",
        "In Oklahoma, an ace upcard allows only gin.",
        section="variants",
        needs=("oklahoma",),
    )
    spade_doubles: bool = _setting(
        False,
        "Spade doubles",
        "In Oklahoma, a spade upcard doubles the hand's whole score.",
        section="variants",
        needs=("oklahoma",),
    )
    hollywood: bool = _setting(
        False,
        "Hollywood",
        "Three games at once, in three columns.",
        section="variants",
        conflicts={
            "two_hands": "Hollywood cannot be played with two hands. Turn one of them off.",
            "match_games": "Hollywood cannot be played as a match. Turn it off, or play one game.",
        },
    )
    third_game_doubles: bool = _setting(
        False,
        "Third game doubles",
        "In Hollywood, both final totals of the third column are doubled.",
        section="variants",
        needs=("hollywood",),
    )
    match_games: int = _setting(
        1,
        "Games to win a match",
        "First to this many games; 1 is a single game.",
        least=1,
        most=99,
        section="variants",
    )
    two_hands: bool = _setting(
        False, "Two hands", "Each deal is played twice, with the sides swapped.", section="variants"
    )
    jokers: int = _setting(0, "Jokers", "How many wild jokers are in the deck.", most=2, section="variants")
    joker_value: int = _setting(
        15,
        "Joker's count",
        "What an unmelded joker counts.",
        least=1,
        most=100,
        section="variants",
        needs=("jokers",),
    )
    turn_seconds: int = _setting(
        0, "Turn clock", "Seconds allowed for a turn; 0 is no clock.", most=600, section="variants"
    )
    gin_boxes: int = _setting(
        0,
        "Extra boxes for gin",
        "Besides the hand's own box. Clubs often give 2.",
        most=_MOST_EXTRA_BOXES,
        section="club",
    )
    undercut_boxes: int = _setting(
        0,
        "Extra boxes for an undercut",
        "Besides the hand's own box. Clubs often give 1.",
        most=_MOST_EXTRA_BOXES,
        section="club",
    )
    knock_bonus: int = _setting(
        0, "Knock bonus", "Added to the difference for a knock that wins.", section="club"
    )
    boxes_count: bool = _setting(
        False,
        "Boxes count at once",
        "A box is scored with its hand, and counts toward the target.",
        section="club",
    )
    endless: bool = _setting(
        False,
        "No target",
        "Play goes on until you end the game.",
        section="variants",
        conflicts={"match_games": "A match needs a target. Turn off No target, or play one game."},
    )

    def __post_init__(self) -> None:
        for setting in SETTINGS:
            setting.check(getattr(self, setting.name))
        for name, other, message in _CONFLICTS:
            if self._is_on(name) and self._is_on(other):
                raise MalformedInput("bad_rules", f"{message} The settings are {name} and {other}.")

    def _is_on(self, name: str) -> bool:
        return bool(getattr(self, name) != _DEFAULTS[name])

    def to_dict(self) -> dict[str, Value]:
        """Every value, ready for JSON. `parse_rules` reads it back."""
        return asdict(self)

    def value_of(self, card: Card) -> int:
        """What a card counts as deadwood."""
        return self.joker_value if card.is_joker else min(card.rank, PICTURE_VALUE)

    def doubles(self, upcard: Card | None) -> bool:
        """Whether a hand that began with this upcard counts double."""
        return self.oklahoma and self.spade_doubles and upcard is not None and upcard.suit == "S"

    def limit_for(self, upcard: Card | None) -> int:
        """The knock limit of a hand that began with this upcard, which matters only in Oklahoma."""
        if not self.oklahoma:
            return self.knock_limit
        if upcard is None:
            raise IllegalPlay("upcard_needed", "In Oklahoma the first upcard sets the knock limit: name it.")
        if upcard.is_joker and not self.jokers:
            raise IllegalPlay("jokers_off", "The upcard is a joker, but these rules have no jokers.")
        if self.knock_limit == 0 or (upcard.rank == 1 and self.ace_gin_only):
            return 0
        return PICTURE_VALUE if upcard.is_joker else self.value_of(upcard)


SETTINGS = tuple(
    Setting(each.name, each.default, **each.metadata)
    for each in fields(Rules)
    if each.metadata and isinstance(each.default, Value)
)
_DEFAULTS = {each.name: each.default for each in SETTINGS}
_CONFLICTS = [(each.name, *conflict) for each in SETTINGS for conflict in each.conflicts.items()]

STANDARD = Rules()
PRESETS = {
    "standard": STANDARD,
    "modern": replace(
        STANDARD, preset="modern", big_gin_bonus=31, equal_counts="undercut", box_bonus=25, shutout="double"
    ),
    "classic": replace(STANDARD, preset="classic", gin_bonus=20, undercut_bonus=10, equal_counts="undercut"),
}
