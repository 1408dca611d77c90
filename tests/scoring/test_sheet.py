"""Whole games, with every expected total worked out here."""

import pytest

from ginsight.scoring import parse_rules
from ginsight.scoring.sheet import Result, keep_score

ANN, BO = 0, 1
DEAD = Result(None, 0, dead=True)
TIE = Result(None, 0)


def ann(points, game=1):
    return Result(ANN, points, game=game)


def bo(points, game=1):
    return Result(BO, points, game=game)


def play(*results, first_dealer=ANN, **rules):
    return keep_score(parse_rules(rules), results, first_dealer)


def columns(sheet):
    return sheet.games[-1].columns


def counted(sheet):
    return [row.index for game in sheet.games for row in game.rows]


def test_a_standard_game_ends_with_the_game_bonus_and_both_players_boxes():
    sheet = play(ann(30), bo(12), DEAD, ann(45), TIE, bo(27), ann(26))
    (column,) = columns(sheet)
    assert (column.totals, column.boxes, sheet.winner) == ((30 + 45 + 26, 12 + 27), (3, 2), ANN)
    assert column.final == (101 + 100 + 3 * 20, 39 + 2 * 20)
    assert [[(line.reason, line.points) for line in lines] for lines in column.lines] == [
        [("Hand points", 101), ("Game bonus", 100), ("3 boxes at 20", 60)],
        [("Hand points", 39), ("2 boxes at 20", 40)],
    ]


def test_boxes_do_not_count_toward_the_target_and_reaching_it_exactly_wins():
    assert not play(ann(33), ann(33), ann(33)).over
    assert play(ann(33), ann(33), ann(34)).over


@pytest.mark.parametrize(
    ("preset", "shutout", "contested"),
    [
        ("standard", 110 + 100 + 2 * 20 + 100, (110 + 100 + 2 * 20, 1 + 20)),
        ("classic", 110 + 100 + 2 * 20 + 100, (110 + 100 + 2 * 20, 1 + 20)),
        ("modern", 2 * 110 + 100 + 2 * 25, (110 + 100 + 2 * 25, 1 + 25)),
    ],
)
def test_each_preset_with_and_without_a_shutout(preset, shutout, contested):
    assert columns(play(ann(60), TIE, ann(50), preset=preset))[0].final == (shutout, 0)
    assert columns(play(ann(60), bo(1), ann(50), preset=preset))[0].final == contested


def test_house_values():
    sheet = play(bo(20), bo(35), target=50, game_bonus=7, box_bonus=3, shutout_bonus=11)
    assert columns(sheet)[0].final == (0, 55 + 7 + 2 * 3 + 11)


def test_whoever_reaches_the_target_wins_even_with_the_lower_final_total():
    sheet = play(*[bo(9)] * 10, ann(100))
    assert (columns(sheet)[0].final, sheet.winner) == ((100 + 100 + 20, 90 + 10 * 20), ANN)


@pytest.mark.parametrize(
    ("setting", "dealers"),
    [
        ("alternate", [BO, ANN, BO, BO, ANN, BO]),
        ("winner", [BO, ANN, ANN, ANN, BO, BO]),
        ("loser", [BO, BO, BO, BO, ANN, ANN]),
    ],
)
def test_who_deals(setting, dealers):
    (game,) = play(ann(5), ann(5), DEAD, TIE, bo(5), first_dealer=BO, next_dealer=setting).games
    assert [*(row.dealer for row in game.rows), game.next_dealer] == dealers


def test_hands_after_the_end_get_no_row():
    sheet = play(ann(100), bo(40), DEAD)
    assert (counted(sheet), columns(sheet)[0].totals) == ([0], (100, 0))


HOLLYWOOD_EXAMPLE = (ann(18), bo(12), ann(25), bo(30), ann(15), ann(22), bo(20))


def test_the_hollywood_example():
    sheet = play(*HOLLYWOOD_EXAMPLE, hollywood=True)
    assert [column.totals for column in columns(sheet)] == [(80, 62), (62, 50), (37, 20)]
    assert [row.totals for row in sheet.games[0].rows[1:3]] == [
        ((18, 12), None, None),
        ((43, 12), (25, 0), None),
    ]


def test_hollywood_columns_close_one_by_one_each_with_its_own_bonuses():
    hands = (*HOLLYWOOD_EXAMPLE, ann(20), bo(55), bo(30))
    assert not play(*hands[:-1], hollywood=True).over
    sheet = play(*hands, hollywood=True)
    assert [column.winner for column in columns(sheet)] == [ANN, BO, BO]
    assert [column.final for column in columns(sheet)] == [
        (80 + 20 + 100 + 5 * 20, 62 + 3 * 20),
        (62 + 20 + 4 * 20, 50 + 55 + 100 + 3 * 20),
        (37 + 20 + 3 * 20, 20 + 55 + 30 + 100 + 3 * 20),
    ]
    assert sheet.winner == BO  # 122 + 265 + 265 against 300 + 162 + 117


def test_a_player_shut_out_of_a_hollywood_column_starts_in_the_next_and_extends_by_one():
    sheet = play(ann(70), ann(30), bo(10), bo(5), ann(1), hollywood=True)
    assert [column.totals for column in columns(sheet)] == [(100, 0), (30 + 1, 10 + 5), (1, 5)]
    assert columns(sheet)[0].final == (100 + 100 + 2 * 20 + 100, 0)


def test_a_player_shut_out_of_two_hollywood_columns_starts_in_the_third():
    sheet = play(bo(4), ann(10), ann(100), bo(7), hollywood=True)
    assert [column.totals for column in columns(sheet)] == [(110, 4), (100, 0), (0, 7)]


MATCH = (ann(60), ann(45), bo(100, game=2), bo(10, game=3), ann(101, game=3))


def test_a_match_to_two_games():
    assert play(*MATCH[:3], match_games=2).winner is None
    sheet = play(*MATCH, match_games=2)
    assert (sheet.wins, sheet.winner) == ((2, 1), ANN)
    assert [game.columns[0].final for game in sheet.games] == [
        (105 + 100 + 2 * 20 + 100, 0),
        (0, 100 + 100 + 20 + 100),
        (101 + 100 + 20, 10 + 20),
    ]
    assert [row.dealer for game in sheet.games for row in game.rows] == [ANN, BO, ANN, BO, ANN]


def test_ending_a_game_of_a_match_earlier_moves_no_hand_into_the_next():
    sheet = play(ann(100), *MATCH[1:], match_games=2)
    assert (counted(sheet), sheet.wins) == ([0, 2, 3, 4], (2, 1))


def test_later_games_wait_while_a_game_of_a_match_is_reopened():
    reopened = (ann(6), *MATCH[1:])
    sheet = play(*reopened, match_games=2)
    assert (counted(sheet), sheet.wins, columns(sheet)[0].totals) == ([0, 1], (0, 0), (51, 0))
    assert counted(play(*reopened, ann(49), match_games=2)) == [0, 1, 5, 2, 3, 4]


def test_two_hands_ends_only_after_a_whole_pair_and_the_higher_total_wins():
    hands = (ann(40), bo(25), ann(65), bo(90))
    assert not play(*hands[:3], two_hands=True).over
    (game,) = play(*hands, two_hands=True).games
    assert [(pair.indices, pair.margin) for pair in game.pairs] == [((0, 1), 40 - 25), ((2, 3), 90 - 65)]
    assert (game.winner, game.columns[0].final) == (BO, (105 + 2 * 20, 115 + 100 + 2 * 20))


def test_two_hands_plays_another_pair_after_a_tie():
    hands = (ann(100), bo(100), DEAD, ann(3))
    assert not play(*hands[:2], two_hands=True).over
    (game,) = play(*hands, two_hands=True, next_dealer="winner").games
    assert game.columns[0].final == (103 + 100 + 2 * 20, 100 + 20)
    assert [row.dealer for row in game.rows] == [ANN, BO, BO, ANN]
