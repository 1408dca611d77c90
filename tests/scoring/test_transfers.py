import random
from decimal import Decimal
from itertools import combinations

from ginsight.scoring.transfers import CENT, transfers


def test_a_settlement_clears_every_debt_to_the_cent_with_fewer_payments_than_players():
    rng = random.Random(0)
    for _ in range(500):
        nets = dict.fromkeys("ABCDEFGH"[: rng.randint(2, 8)], Decimal(0))
        step = Decimal(rng.choice(["0.0001", "0.005", "0.01", "5"]))
        for one, other in combinations(nets, 2):
            debt = step * rng.randint(-1, 1) * rng.choice([1, 2, rng.randrange(9999)])
            nets[one] += debt
            nets[other] -= debt
        payments, left = transfers(nets), dict(nets)
        for payer, payee, amount in payments:
            assert amount > 0 and amount % CENT == 0 and nets[payer] < 0 < nets[payee]
            left[payer] += amount
            left[payee] -= amount
        assert len(payments) < len(nets)
        assert all(abs(each) < CENT for each in left.values())
