"""What two players owe each other: each debt, less the payments that name it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from ginsight.api.log.facts import by_clock
from ginsight.api.log.questions import Choice, Question
from ginsight.api.record.facts import Answers, Counted, Part, PaymentMade, PaymentUndone, RecordFact, of_kind
from ginsight.scoring.names import Spellings
from ginsight.scoring.stakes import NOTHING, amount_text


@dataclass(frozen=True)
class Debt:
    """That of one finished game, of a tally carried in, or of a surplus that is to be paid back."""

    names: Sequence[str]
    """Payments may know it by any of these."""
    amount: Decimal
    """From the second of the two players to the first."""
    seat: int
    """The first player's place in that game or tally."""


class Paying(NamedTuple):
    """One payment's part in one debt."""

    payment: str
    part: Part
    amount: Decimal
    """From the second of the two players to the first."""


class Payments:
    """Everybody's."""

    def __init__(self, facts: Sequence[RecordFact]) -> None:
        # Of one payment from format 2, the fact that accounts for most of it.
        made = sorted(of_kind(facts, PaymentMade), key=lambda fact: (-fact.says.surplus, by_clock(fact)))
        self.made: dict[str, Any] = {fact.says.old_id or fact.id: fact for fact in made}
        undone = [fact.says for fact in of_kind(facts, PaymentUndone)]
        self.undone: set[str] = {each.payment for each in undone}
        self._withdrawn = {(twin, debt) for each in undone for twin in each.twins for debt in each.debts}
        self._parts: dict[str, list[tuple[str, Part]]] = defaultdict(list)
        for payment, fact in sorted(self.made.items(), key=lambda item: by_clock(item[1])):
            for part in fact.says.parts:
                self._parts[part.debt].append((payment, part))

    def parts_of(self, debts: Iterable[str]) -> list[tuple[str, Part]]:
        """Those that were undone too."""
        return [each for debt in debts for each in self._parts.get(debt, ())]

    def stands(self, payment: str, part: Part) -> bool:
        return payment not in self.undone and (payment, part.debt) not in self._withdrawn


class Account:
    """Between two players, from the side of the first."""

    def __init__(
        self,
        names: Sequence[str],
        debts: list[Debt],
        payments: Payments,
        spellings: Spellings,
        answers: Answers,
    ) -> None:
        self._names, self._payments, self._answers = names, payments, answers
        self._players = [spellings.player(name) for name in names]
        self._parties = {
            payment: [spellings.player(fact.says.payee), spellings.player(fact.says.payer)]
            for payment, fact in payments.made.items()
        }
        surpluses = dict(self._surpluses())
        self._debts = [*debts, *surpluses.values()]
        self._ways = [self._ways_paid(debt) for debt in self._debts]
        self._left = {
            debt.names[0]: debt.amount - _total(ways[0])
            for debt, ways in zip(self._debts, self._ways, strict=True)
        }
        self.questions = [
            *(
                self._how_much(debt, ways)
                for debt, ways in zip(self._debts, self._ways, strict=True)
                if len(ways) > 1
            ),
            *(
                self._what_for(payment)
                for payment in surpluses
                if self._left[payment] and answers.counting(payment) is None
            ),
        ]

    @property
    def owed(self) -> Decimal:
        return sum(self._left.values(), NOTHING)

    def left_of(self, debt: Debt) -> Decimal:
        return self._left[debt.names[0]]

    def settling(self) -> PaymentMade:
        """The payment of all that is left."""
        payee = int(self.owed < 0)
        parts = [
            self._part(debt, self.left_of(debt), ways[0], payee)
            for debt, ways in zip(self._debts, self._ways, strict=True)
            if self.left_of(debt)
        ]
        return PaymentMade(payee=self._names[payee], payer=self._names[1 - payee], parts=parts)

    def undoing(self, payment: str) -> PaymentUndone:
        """It also withdraws the same money as it was noted on other devices."""
        names = {name: debt.names for debt in self._debts for name in debt.names}
        twins = {
            (other, theirs.debt)
            for part in self._payments.made[payment].says.parts
            for other, theirs in self._payments.parts_of(names.get(part.debt, [part.debt]))
            if other not in (payment, *part.after) and payment not in theirs.after
        }
        return PaymentUndone(
            payment=payment,
            twins=sorted({each[0] for each in twins}),
            debts=sorted({each[1] for each in twins}),
        )

    def listed(self) -> Iterator[tuple[str, str, Decimal]]:
        """The id, time and amount of each payment. One that only repeats another is left out."""
        counted = {(each.payment, each.part.debt): each.amount for ways in self._ways for each in ways[0]}
        debts = {name for debt in self._debts for name in debt.names}
        for payment, fact in self._payments.made.items():
            sign = self._sign(payment) if {*self._parties[payment]} == {*self._players} else 0
            amount = sign * fact.says.surplus * (payment not in self._payments.undone)
            for part in (each for each in fact.says.parts if self._payments.stands(payment, each)):
                # The payment of a game that has been deleted since was made all the same.
                amount += counted.get((payment, part.debt), 0) if part.debt in debts else sign * part.amount
            if amount:
                yield payment, fact.at, amount

    def _sign(self, payment: str) -> int:
        """1 if it went to the first player, -1 if to the second, and 0 if both its names are others'."""
        (payee, payer), (first, second) = self._parties[payment], self._players
        return (payee == first or payer == second) - (payee == second or payer == first)

    def _ways_paid(self, debt: Debt) -> list[list[Paying]]:
        """The payments that count toward it. There are several ways if devices apart noted different amounts."""
        standing = {
            payment: Paying(
                payment, part, part.amount * (self._sign(payment) or (-1) ** (part.seat != debt.seat))
            )
            for payment, part in self._payments.parts_of(debt.names)
            if self._payments.stands(payment, part)
        }
        known = {payment for each in standing.values() for payment in each.part.after}
        ways = [
            [*(standing[earlier] for earlier in each.part.counted if earlier in standing), each]
            for payment, each in standing.items()
            if payment not in known
        ]
        if len(ways) < 2:
            return ways or [[]]
        longest = [way for way in ways if not any(_amounts(way) < _amounts(other) for other in ways)]
        by_total = {_total(way): way for way in reversed(longest)}
        # Whoever marked it as paid at what it comes to now has settled it, whatever was noted elsewhere.
        return [by_total[debt.amount]] if debt.amount in by_total else [*by_total.values()]

    def _part(self, debt: Debt, amount: Decimal, on_top_of: list[Paying], payee: int) -> Part:
        return Part(
            debt=debt.names[0],
            amount=-amount if payee else amount,
            seat=debt.seat ^ payee,
            after=sorted({payment for payment, _ in self._payments.parts_of(debt.names)}),
            counted=[each.payment for each in on_top_of],
        )

    def _surpluses(self) -> Iterator[tuple[str, Debt]]:
        for payment, fact in self._payments.made.items():
            ours = fact.says.surplus and {*self._parties[payment]} == {*self._players}
            if (
                ours
                and payment not in self._payments.undone
                and self._answers.counting(payment) != frozenset()
            ):
                sign = self._sign(payment)
                yield payment, Debt([payment], -sign * fact.says.surplus, int(sign < 0))

    def _how_much(self, debt: Debt, ways: list[list[Paying]]) -> Question:
        first, second = self._names
        # A choice's id is made from what it says, which must not depend on whose side the record is seen from.
        side = int(self._players[0] > self._players[1])
        payee, payer = self._names[side], self._names[1 - side]
        choices = [
            Choice(
                f"{second if _total(way) > 0 else first} paid {amount_text(abs(_total(way)))}",
                [PaymentMade(payee=payee, payer=payer, parts=[self._part(debt, NOTHING, way, side)])],
            )
            for way in ways
        ]
        message = (
            f"A debt between {payee} and {payer} was marked as paid on two devices, with different amounts. "
            f"It now comes to {amount_text(abs(debt.amount))}. What was really paid?"
        )
        return Question(
            "payments_differ", message, choices, [self._payments.made[way[-1].payment] for way in ways]
        )

    def _what_for(self, payment: str) -> Question:
        fact = self._payments.made[payment]
        payer, payee, surplus = fact.says.payer, fact.says.payee, amount_text(fact.says.surplus)
        message = (
            f"On {fact.at[:10]}, {payer} is noted as paying {payee} {surplus} more than their games come to. "
            "It may have been noted twice, or be for a game that was deleted. Is it owed back?"
        )
        choices = [
            Choice("No, nothing is owed for it", [Counted(among=[payment], count=[])]),
            Choice(f"Yes, {payee} owes it back", [Counted(among=[payment], count=[payment])]),
        ]
        return Question("payment_surplus", message, choices, self._answers.about(payment))


def _total(way: list[Paying]) -> Decimal:
    return sum((each.amount for each in way), NOTHING)


def _amounts(way: list[Paying]) -> Counter[Decimal]:
    return Counter(each.amount for each in way)
