import random

import pytest

from paperdeck.search.index.spaced_words import spaced_words


def split(text):
    starts, choices, vocabulary = spaced_words(text)
    words = [vocabulary[choice] for choice in choices]
    assert all(text.startswith(word, start) for word, start in zip(words, starts, strict=True))
    return words


@pytest.mark.parametrize("text", ["", "   ", "a", " a  b ", "图 köln 图"])
def test_short_texts_split_as_python_splits_them(text):
    assert split(text.encode()) == text.encode().split()


def test_words_that_differ_only_in_their_last_byte_or_in_length_stay_apart():
    words = [b"x" * length + last for length in range(30) for last in (b"x", b"y")] * 2
    assert split(b" ".join(words)) == words


def test_more_words_than_the_hash_table_has_slots_stay_apart():
    chance = random.Random(1)
    words = [b"%x" % chance.getrandbits(chance.randrange(4, 80)) for _ in range(200_000)]
    assert split(b" ".join(words)) == words


def test_a_repeated_word_is_listed_once():
    assert sorted(spaced_words(b"pond tree " * 500).vocabulary) == [b"pond", b"tree"]
