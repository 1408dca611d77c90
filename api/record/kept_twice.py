"""One evening that was kept as two games, on two devices. It counts once, and the players are asked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from ginsight.api.games.store import SAME_EVENING
from ginsight.api.games.totals import GameTotals
from ginsight.api.log.questions import Choice, Question
from ginsight.api.record.facts import Answers, Counted
from ginsight.scoring.names import Spellings

_FEW_HANDS = 3
"""With fewer, equal scores may well be chance, unless they are both games' first."""


def scores_alike(one: GameTotals, other: GameTotals, swapped: bool) -> bool:
    """Whether most of the shorter game's scores are in the other too. `swapped` if they seat the players otherwise."""
    ours, theirs = one.scores, tuple((int(winner != swapped), points) for winner, points in other.scores)
    shorter = min(len(ours), len(theirs))
    if shorter < _FEW_HANDS:
        return shorter > 0 and ours[:shorter] == theirs[:shorter]
    shared = (Counter(ours) & Counter(theirs)).total()
    # Chance is no reason to interrupt a game in play, which cannot count twice before it has a result.
    return 2 * shared > shorter and (shared >= _FEW_HANDS or bool(one.finished and other.finished))


def lookalikes(games: Sequence[GameTotals], spellings: Spellings) -> Iterator[tuple[GameTotals, GameTotals]]:
    """`games` are those of two players, the oldest first."""
    if len({game.device for game in games}) < 2:
        return
    times, first_of_the_evening = [datetime.fromisoformat(game.created_at) for game in games], 0
    by_opening: dict[str | None, list[GameTotals]] = defaultdict(list)
    for place, game in enumerate(games):
        while times[place] - times[first_of_the_evening] > SAME_EVENING:
            if (earlier := games[first_of_the_evening]).opening:
                by_opening[earlier.opening].append(earlier)
            first_of_the_evening += 1
        for other in (*by_opening[game.opening], *games[first_of_the_evening:place]):
            if other.device != game.device:
                swapped = spellings.player(other.players[0]) != spellings.player(game.players[0])
                if scores_alike(other, game, swapped):
                    yield other, game


class Copies:
    def __init__(self, games: Sequence[GameTotals], spellings: Spellings, answers: Answers) -> None:
        self.left_out: set[str] = set()
        self.questions: list[tuple[Question, list[GameTotals]]] = []
        self._same: dict[str, set[str]] = {}
        here = {game.id for game in games}
        for among in sorted(map(sorted, answers.latest)):
            counting = answers.counting(*among)
            if counting and counting < {*among} and here.intersection(among):
                together = set().union(*map(self.ids_of, among))
                self._same |= dict.fromkeys(together, together)
                if counting <= here - self.left_out:
                    self.left_out |= {*among} - counting
        for pair in lookalikes(games, spellings):
            ids = [game.id for game in pair]
            if self.left_out.isdisjoint(ids) and answers.counting(*ids) is None:
                self.left_out.add(min(reversed(pair), key=lambda game: (game.over, len(game.scores))).id)
                self.questions.append((_question(pair, answers), list(pair)))

    def ids_of(self, game_id: str) -> set[str]:
        """A payment of any copy pays for the evening."""
        return self._same.get(game_id, {game_id})


def _question(pair: tuple[GameTotals, GameTotals], answers: Answers) -> Question:
    ids, players = [game.id for game in pair], pair[0].players
    choices = [
        Choice(
            f"One game: count the {which} copy ({_described(game)})", [Counted(among=ids, count=[game.id])]
        )
        for which, game in zip(("earlier", "later"), pair, strict=True)
    ]
    choices.append(Choice("Two games: count both", [Counted(among=ids, count=ids)]))
    message = (
        f"Two games of {' and '.join(players)} were kept on different devices, and have much the same scores. "
        f"One was begun on {pair[0].created_at[:10]}. Are they one game?"
    )
    return Question("games_alike", message, choices, answers.about(*ids))


def _described(game: GameTotals) -> str:
    points = [sum(points for winner, points in game.scores if winner == seat) for seat in (0, 1)]
    scores = ", ".join(f"{name} {own}" for name, own in zip(game.players, points, strict=True))
    return f"{scores} in hands{'' if game.over else ', unfinished'}"
