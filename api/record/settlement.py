"""Settling up between several players. Only the suggested payments are netted and rounded."""

from collections.abc import Sequence
from itertools import combinations

from ginsight.api.errors import Refusal
from ginsight.api.log.facts import id_of
from ginsight.api.record.facts import PaymentMade
from ginsight.api.record.forms import NetJson, SettlementJson, TransferJson
from ginsight.api.record.record import Record
from ginsight.api.record.rivalry import Rivalry
from ginsight.scoring.stakes import NOTHING, amount_text
from ginsight.scoring.transfers import transfers, whole_cents


class Settlement:
    def __init__(self, record: Record, names: Sequence[str]) -> None:
        players = {key: record.names.get(key, name) for name in names for key in record.pair_of([name])}
        self._nets = dict.fromkeys(players.values(), NOTHING)
        self._rivalries = [Rivalry(record, pair) for pair in combinations(sorted(self._nets), 2)]
        for rivalry in self._rivalries:
            first, second = rivalry.names
            if rivalry.owed is None:
                message = f"What {first} and {second} owe each other depends on a question in the record."
                raise Refusal("open_question", f"{message} Answer it first.")
            self._nets[first] += rivalry.owed
            self._nets[second] -= rivalry.owed
        self.seen = id_of(*(f"{each.names} {amount_text(each.account.owed)}" for each in self._rivalries))

    def as_json(self) -> SettlementJson:
        return SettlementJson(
            payments=[
                TransferJson(payer=payer, payee=payee, amount=amount_text(amount))
                for payer, payee, amount in transfers(self._nets)
            ],
            nets=[
                NetJson(name=name, amount=amount_text(net)) for name, net in whole_cents(self._nets).items()
            ],
            seen=self.seen,
        )

    def payments(self) -> list[PaymentMade]:
        """One for each pair's exact debt."""
        return [each.account.settling() for each in self._rivalries if each.owed]
