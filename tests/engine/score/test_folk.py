import pytest

from mused_engine.errors import InputError
from mused_engine.score.folk import COLLECTIONS, read_collection, terms


def test_the_chinese_songs_are_a_collection_of_their_own():
    shares = []
    tunes = dict(read_collection("essen-china", shares.append))
    assert len(tunes) == COLLECTIONS[0].tunes == 1224
    assert tunes["essen-china-han1-1"].score.title == "Renmin gongshe shizai hao"
    assert (shares == sorted(shares), shares[-1]) == (True, 1)


def test_the_terms_are_those_that_music21_ships():
    assert "non-commercial" in terms("essen-china")
    assert "Essen" not in terms("ryans")
    assert "commercial" in terms("ryans")


def test_an_unknown_collection_is_refused():
    with pytest.raises(InputError, match="bach"):
        terms("bach")
