"""Cards as people type them, turned into names such as "TH".

The text is cut into tokens, each with a letter for its kind, and phrases are found in the string of those
letters: "5-7h" is "r-rs". A text that could mean two lists of cards is refused, and told how to write each.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ginsight.scoring.errors import MalformedInput, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKER_NAME = "JK"

_RANK_WORDS = ("ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
_RANK_OF = dict(zip((*_RANK_WORDS, "JACK", "QUEEN", "KING"), RANKS, strict=True)) | {"DEUCE": "2", "10": "T"}
_SUIT_OF = dict(zip("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", strict=True))
# Unicode has a row for each suit, with a knight between the jack and the queen. Its black joker is a token.
_CARD_SIGNS = {0x1F0BF: "🃏", 0x1F0DF: "🃏"} | {
    0x1F0A1 + 16 * row + place: f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate("A23456789TJ QK")
    if rank != " "
}

# Emoji variation selectors, a byte order mark and the zero-width marks that come along with pasted text.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u202a-\u202e\u2060]")
_BULLET = re.compile(r"^[ \t]*[-–*•][ \t]", re.MULTILINE)
_WORD = re.compile(r"""[^\s,;:|/+&_\[\](){}"'“”‘’、]+""")
_TOKEN = re.compile(
    rf"""(?P<j>JOKER|JK|🃏)
    |(?P<gap>OF|AND|THE|\.(?!\.))
    |(?P<to>TO|THROUGH)
    |(?P<dash>[-‐‑‒–—−~]+|\.\.+)
    |(?P<r>{"|".join(_RANK_OF)}|[{RANKS}])
    |(?P<s>(?:CLUB|DIAMOND|HEART|SPADE)S?|[{SUITS}{"".join(_SUIT_OF)}])""",
    re.VERBOSE,
)
_KINDS = {"gap": " ", "to": "t", "dash": "-"}
_JOINS = " -t"

_SET = re.compile(r"r(?: ?s){3,4}(?!r)")
_RANKS = re.compile(r"r(?:[ t-]?r)*")
_RANKS_THEN_SUIT = re.compile(r"r(?:[ t-]?r)*[ -]?s")
# Ranks that touch their suit end with the word. Those that stand apart go on until a word holds a suit.
_SUIT_THEN_RANKS = re.compile(r"s-?r(?:[t-]?r)*|s(?: r(?:[t-]?r)*(?![^ ]))+")
_PLAIN_CARDS = re.compile("(?:rs|j)+|(?:sr|j)+")

_SHORTEST_RUN = 3
_HOW = "Write a rank (A, 2-10, J, Q, K) and a suit (C, D, H, S), such as 10H or QS."
_TWICE = "names one card twice. For a set, write 9C 9D 9S or 9CDS."


class _Token(NamedTuple):
    kind: str
    """r for a rank, s a suit, j a joker, - a dash, t the word "to", and a space for any other gap."""
    text: str
    word: str
    """The word that it is part of, as typed."""

    @property
    def letter(self) -> str:
        return _RANK_OF.get(self.text) or _SUIT_OF.get(self.text) or self.text[0]


def card_names(text: str) -> list[str]:
    """The names of the cards in `text`, in order. Raises `MalformedInput`, quoting the word at fault."""
    tokens = _tokens(text)
    kinds = "".join(token.kind for token in tokens)
    names: list[str] = []
    at = 0
    while at < len(tokens):
        if kinds[at] in _JOINS:
            at += 1
            continue
        found, end = _phrase(tokens, kinds, at, names[-1] if names else "")
        if names and kinds[at - 1] in "-t":
            names += _between(names[-1], found[0], tokens[at - 1])
        names += found
        at = end
    if not names and re.search(r"[^\W_]|-", text):
        raise _refusal(text.strip(), f"is not a card. {_HOW}")
    return names


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    for word in _WORD.findall(_BULLET.sub("", plain).translate(_CARD_SIGNS)):
        for token in (_Token(" ", "", word), *_tokens_in(word)):
            if not tokens or token.kind not in _JOINS or tokens[-1].kind not in _JOINS:
                tokens.append(token)
            elif token.kind != " ":
                tokens[-1] = token
    if tokens and "t" in (tokens[0].kind, tokens[-1].kind):
        raise _refusal(tokens[0 if tokens[0].kind == "t" else -1].word, "needs a card on each side.")
    return tokens


def _tokens_in(word: str) -> list[_Token]:
    spelled = word.upper()
    tokens = [
        _Token(_KINDS.get(str(match.lastgroup), str(match.lastgroup)), match[0], word)
        for match in _TOKEN.finditer(spelled)
    ]
    if sum(len(token.text) for token in tokens) < len(spelled):
        numbered = re.search("1(?!0)", spelled)
        advice = "Write the ace as A, and the jack, queen and king as J, Q and K." if numbered else _HOW
        raise _refusal(word, f"is not a card. {advice}")
    kinds = "".join(token.kind for token in tokens)
    if any(token.text == JOKER_NAME for token in tokens) and not all(
        _PLAIN_CARDS.fullmatch(part) for part in re.split("[ t-]", kinds) if "j" in part
    ):
        raise _refusal(word, "could hold a joker, or a jack and a king. Write JOKER, or give each its suit.")
    # "kings" and "cat" spell cards only by chance, and in 5H♥6 a suit may have been typed twice.
    plural = any(one.text.isalpha() and one.text in _RANK_OF and s.text == "S" for one, s in pairwise(tokens))
    by_chance = word.isalpha() and kinds.startswith("srr") and len(tokens[0].text) == 1
    if plural or by_chance or "ssr" in kinds:
        raise _refusal(word, f"is not a card. {_HOW}")
    return tokens


def _phrase(tokens: Sequence[_Token], kinds: str, at: int, before: str) -> tuple[list[str], int]:
    """The cards of the phrase that starts at this token, and where it ends. `before` is the last card."""
    if kinds[at] == "j":
        return [JOKER_NAME], at + 1
    _check_no_bare_set(tokens, kinds, at)
    patterns = (_SET, _RANKS_THEN_SUIT, _SUIT_THEN_RANKS)
    match = next(filter(None, (pattern.match(kinds, at) for pattern in patterns)), None)
    if match is None:
        raise _lacking(tokens[at])
    phrase = tokens[at : match.end()]
    ranks = list(_ranks(phrase))
    names = [rank + token.letter for token in phrase if token.kind == "s" for rank in ranks]
    if len(set(names)) < len(names):
        if " r" in match[0] and match[0].endswith("rs"):
            raise _lacking(phrase[0])
        raise _refusal(phrase[-1].word, _TWICE)
    if match.re is _RANKS_THEN_SUIT and " r" in match[0]:
        _check_shared_suit(phrase, names, before)
    return names, match.end()


def _check_no_bare_set(tokens: Sequence[_Token], kinds: str, at: int) -> None:
    """Equal ranks in a row, as in K-K-K, can be no run and can share no suit."""
    end = found.end() if (found := _RANKS.match(kinds, at)) else at
    ranks = [place for place in range(at, end) if kinds[place] == "r"]
    for one, other in pairwise(ranks):
        if tokens[one].letter == tokens[other].letter:
            if kinds.startswith("s", end) and " " not in kinds[one:end]:
                raise _refusal(tokens[one].word, _TWICE)
            rank = _typed(tokens[one].letter)
            how = f"Write a set as {rank}C {rank}D {rank}S or {rank}CDS."
            raise _refusal(tokens[one].word, f"needs a suit for each {rank}. {how}")


def _check_shared_suit(phrase: Sequence[_Token], names: Sequence[str], before: str) -> None:
    """Refuse ranks that stand apart and may not be meant to share the suit that follows them."""
    first, suit = phrase[0], phrase[-1]
    if first.text == "A" and len(names) == 2 and any(len(token.text) > len("10") for token in phrase):
        raise _refusal(first.word, "could be an ace, or just the word. Write ace, or leave it out.")
    if phrase[-2].kind != "r":
        return
    # In "6 7C" a suit may have been forgotten, and "5H 6 7 8C" may be three hearts.
    ranks = [name[0] for name in names]
    goes_on = before not in ("", JOKER_NAME) and _in_sequence([before[0], *ranks])
    if len(ranks) < _SHORTEST_RUN or not _in_sequence(ranks) or goes_on:
        raise _lacking(first, f"Give it one or, if it shares the next, write {_typed(ranks)}{suit.letter}.")


def _ranks(phrase: Sequence[_Token]) -> Iterator[str]:
    """The ranks of a phrase, with its ranges filled in."""
    for chain in re.finditer("r(?:[t-]r)*", "".join(token.kind for token in phrase)):
        ends = [token.letter for token in phrase[chain.start() : chain.end() : 2]]
        word = phrase[chain.start()].word
        if len(ends) == 2 and ends[0] != ends[1]:
            yield from _range(ends[0], ends[1], word)
        elif len(ends) <= 2 or _in_sequence(ends):
            yield from ends
        else:
            raise _refusal(word, f"could be a run or single cards. For single cards write {_typed(ends)}.")


def _range(first: str, last: str, word: str) -> str:
    if (last == "A" and first in "TJQK") or (first == "A" and last in "QK"):
        raise _refusal(word, "is not a run: the ace is low, and does not follow the king.")
    low, high = sorted((RANKS.index(first), RANKS.index(last)))
    upward = RANKS[low : high + 1]
    return upward if upward[0] == first else upward[::-1]


def _between(first: str, last: str, join: _Token) -> list[str]:
    """The cards that a dash or "to" between two whole cards adds."""
    one_suit = first[1] == last[1] and JOKER_NAME not in (first, last) and first != last
    if join.kind == "t":
        if not one_suit:
            raise _refusal(join.word, "must stand between the two ends of a run, in one suit.")
        return [rank + first[1] for rank in _range(first[0], last[0], f"{first} to {last}")[1:-1]]
    if one_suit and not _in_sequence([first[0], last[0]]):
        low, high = _typed(first), _typed(last)
        raise _refusal(
            f"{low}-{high}",
            f"could be a run or two cards. Write {low[:-1]}-{high} for the run, or {low} {high} for the two.",
        )
    return []


def _in_sequence(ranks: Sequence[str]) -> bool:
    steps = {RANKS.index(second) - RANKS.index(first) for first, second in pairwise(ranks)}
    return steps in ({1}, {-1})


def _typed(letters: Sequence[str]) -> str:
    return "".join(letters[: len(RANKS)]).replace("T", "10")


def _lacking(token: _Token, advice: str = _HOW) -> MalformedInput:
    missing = "suit" if token.kind == "r" else "rank"
    return _refusal(token.word, f"is not a card: a {missing} is missing. {advice}")


def _refusal(word: str, fault: str) -> MalformedInput:
    return MalformedInput("unknown_card", f"{quoted(word)} {fault}")
