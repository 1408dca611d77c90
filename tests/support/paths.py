"""Where the tests find the checkout and the photos."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "docs/images/sample-table.jpg"
"""The near player knocks and scores 7."""
PHOTOS = Path(os.environ.get("GINSIGHT_PHOTOS", "../shared/photos"))
"""The reference photos, which only the tests of `make check` may need."""
