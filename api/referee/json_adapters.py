"""Readings and verdicts as plain JSON values, for programs outside Ginsight. Our own code uses `schemas`."""

from collections.abc import Sequence
from typing import Any

from ginsight.api.referee.verdict import Verdict
from ginsight.vision.reading import Reading

# The schemas stand above the referee and import it, so they can only be imported once it is loaded.


def reading_json(reading: Reading) -> dict[str, Any]:
    """The public reading."""
    from ginsight.api.forms.reading import ReadingJson

    return ReadingJson.model_validate(reading).model_dump(mode="json")


def verdict_json(
    verdict: Verdict, draft_id: str | None = None, annotated: Sequence[str] = ()
) -> dict[str, Any]:
    """The public verdict."""
    from ginsight.api.drafts import verdict_forms as schema

    return schema.verdict_json(verdict, draft_id, annotated).model_dump(mode="json")
