"""A sheet shows what the folder holds now, whoever changed it."""

import shutil
from contextlib import closing

import pytest
from laptops import ANN, BO, Laptop

from ginsight.api.log.database import FILE_NAME


@pytest.fixture
def laptop(data):
    with closing(Laptop(data, endless=True)) as opened:
        opened.save_counts(ANN, 1, 6)
        opened.save_counts(BO, 1, 8)
        yield opened


def test_a_hand_that_another_process_saved(laptop, data):
    with closing(Laptop(data)) as other:
        other.game = laptop.game
        other.save_counts(ANN, 1, 10)
    assert laptop.results() == [(ANN, 5), (BO, 7), (ANN, 9)]


def test_a_hand_that_was_read_and_then_rolled_back(laptop):
    with pytest.raises(OverflowError), laptop.do.store.database.transaction(write=True):
        assert len(laptop.save_counts(ANN, 1, 10).hands) == 3
        raise OverflowError
    assert laptop.results() == [(ANN, 5), (BO, 7)]


def test_a_file_that_is_replaced_and_reopened_as_on_the_phone(laptop, data, tmp_path):
    shutil.copy(data / FILE_NAME, tmp_path)
    laptop.save_counts(ANN, 1, 10)
    shutil.copy(tmp_path / FILE_NAME, data)
    laptop.do.store.database.reopen()
    assert laptop.results() == [(ANN, 5), (BO, 7)]
