"""Extra boxes, the knock bonus, boxes that count, the doubled shutout and play with no target."""

import pytest

from ginsight.scoring import Card, Kind, MalformedInput, parse_rules, settle
from ginsight.scoring.sheet import Result, keep_score

ANN, BO = 0, 1
SPADES = {"oklahoma": True, "spade_doubles": True}


def won(player, points, kind=Kind.KNOCK, upcard=None, game=1):
    return Result(player, points, game=game, kind=kind, upcard=upcard and Card.parse(upcard))


def play(*results, ended=False, **rules):
    return keep_score(parse_rules(rules), results, ANN, ended)


def column(*results, **rules):
    return play(*results, **rules).games[0].columns[0]


def test_two_extra_boxes_for_gin():
    hands = (won(BO, 9), won(ANN, 60), won(ANN, 45, Kind.GIN))
    assert column(*hands, gin_boxes=2).final == (285, 9 + 20)


@pytest.mark.parametrize(
    ("kind", "upcard", "boxes"),
    [
        (Kind.KNOCK, "7S", 1),
        (None, "7S", 1),
        (Kind.GIN, "7H", 1 + 2),
        (Kind.BIG_GIN, "7H", 1 + 2),
        (Kind.UNDERCUT, "7H", 1 + 1),
        (Kind.GIN, "7S", 1 + 4),
        (Kind.UNDERCUT, "7S", 1 + 2),
    ],
)
def test_a_spade_doubles_the_extra_boxes_but_not_the_hands_own(kind, upcard, boxes):
    assert column(won(ANN, 30, kind, upcard), gin_boxes=2, undercut_boxes=1, **SPADES).boxes == (boxes, 0)


def test_extra_boxes_go_into_each_hollywood_column_that_the_hand_enters():
    hands = (won(ANN, 30, Kind.GIN), won(ANN, 26, Kind.UNDERCUT), won(BO, 40, Kind.GIN))
    (game,) = play(*hands, hollywood=True, gin_boxes=2, undercut_boxes=1).games
    assert [each.boxes for each in game.columns] == [(3 + 2, 3), (2, 0), (0, 0)]


@pytest.mark.parametrize(
    ("counts", "upcard", "gain"),
    [((4, 9), "7H", 15), ((4, 9), "7S", 30), ((0, 9), "7H", 34), ((7, 4), "7H", -28), ((4, 4), "7H", 0)],
)
def test_the_knock_bonus_is_only_for_a_knock_that_wins(counts, upcard, gain):
    rules = parse_rules({"knock_bonus": 10, **SPADES})
    assert settle(*counts, rules, upcard=Card.parse(upcard)).knocker_gain == gain


def test_a_box_that_counts_can_win_the_game_and_is_not_added_again():
    closed = column(won(ANN, 85), boxes_count=True)
    assert (closed.totals, closed.winner) == ((105, 0), ANN)
    assert [line.points for line in closed.lines[ANN]] == [105, 100, 100]


def test_extra_boxes_count_at_once_too_and_a_tie_has_none():
    hands = (Result(None, 0, kind=Kind.TIE), won(BO, 5), won(ANN, 40, Kind.GIN))
    assert column(*hands, boxes_count=True, gin_boxes=2).final == (40 + 3 * 20 + 100, 5 + 20)


def test_boxes_that_count_are_in_the_margin_of_a_pair_and_in_each_game_of_a_match():
    hands = (won(ANN, 85), won(BO, 30, Kind.GIN), won(BO, 80, game=2), won(BO, 1, game=2))
    sheet = play(*hands, boxes_count=True, gin_boxes=1, two_hands=True, match_games=2)
    assert [game.pairs[0].points for game in sheet.games[:2]] == [(105, 70), (0, 121)]
    assert sheet.wins == (1, 1)


def test_a_shutout_that_doubles_everything():
    hands = (won(ANN, 60), won(ANN, 50, Kind.GIN))
    assert column(*hands, preset="modern", shutout="double_all").final == (520, 0)
    assert column(won(BO, 1), *hands, preset="modern", shutout="double_all").final == (260, 26)


def test_each_hollywood_column_has_its_own_doubled_shutout():
    (game,) = play(won(BO, 5), *[won(ANN, 100)] * 3, hollywood=True, shutout="double_all").games
    assert [each.final for each in game.columns] == [(220, 25), (440, 0), (440, 0)]


@pytest.mark.parametrize("variant", [{}, {"hollywood": True}, {"two_hands": True}])
def test_an_endless_game_goes_on_until_it_is_ended(variant):
    hands = [won(ANN, 90), won(BO, 70)] * 100
    sheet = play(*hands, endless=True, **variant)
    assert (sheet.over, len(sheet.games[0].rows)) == (False, 200)
    sheet = play(*hands, endless=True, ended=True, **variant)
    assert (sheet.over, sheet.winner) == (True, ANN)
    assert sheet.games[0].columns[0].final == (9000 + 2000, 7000 + 2000)


def test_a_match_cannot_be_endless():
    with pytest.raises(MalformedInput, match="match needs a target"):
        parse_rules({"endless": True, "match_games": 2})


def test_a_game_ended_early_has_boxes_but_no_bonuses_and_the_higher_final_total_wins():
    assert column(won(ANN, 60), ended=True).final == (80, 0)
    sheet = play(won(ANN, 50), won(BO, 20), won(BO, 25), ended=True)
    assert (sheet.games[0].final, sheet.winner) == ((70, 85), BO)


def test_a_game_ended_level_is_drawn():
    sheet = play(won(ANN, 9), won(BO, 9), ended=True)
    assert (sheet.over, sheet.winner) == (True, None)


def test_ending_leaves_what_the_rules_had_already_closed():
    assert play(won(ANN, 100), ended=True) == play(won(ANN, 100))
    (game,) = play(won(ANN, 100), won(BO, 7), hollywood=True, ended=True).games
    assert [each.final for each in game.columns] == [(320, 0), (0, 27), (0, 0)]


def test_an_ended_match_goes_to_whoever_won_more_games():
    between = play(won(ANN, 100), match_games=3, ended=True)
    assert (len(between.games), between.wins, between.winner) == (1, (1, 0), ANN)
    level = play(won(ANN, 100), won(BO, 5, game=2), match_games=3, ended=True)
    assert (level.wins, level.winner, level.over) == ((1, 1), None, True)


def test_the_third_game_doubles_for_both_players_and_only_in_hollywood():
    gins = [Result(0, 60, kind=Kind.GIN)] * 4
    rules = parse_rules({"hollywood": True, "third_game_doubles": True})
    (game,) = keep_score(rules, gins).games
    assert ([column.final for column in game.columns], game.final) == (
        [(360, 0), (360, 0), (720, 0)],
        (1440, 0),
    )
