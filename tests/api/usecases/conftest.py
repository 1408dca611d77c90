from contextlib import closing

import pytest
from laptops import Laptop


@pytest.fixture
def laptop(data, rules):
    with closing(Laptop(data, **rules)) as opened:
        yield opened
