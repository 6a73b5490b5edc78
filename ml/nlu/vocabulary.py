"""The words that the stance tagger and the theme model have vectors for."""

from collections.abc import Container, Iterator, Sequence
from functools import cache

from data import BUNDLED
from data.formats import arrays
from data.formats.lines import LineNumbers
from data.types.titles import FIRST_HAN
from ml.nlu.slips import meant_word
from ml.nlu.tokens import keys_of

VOCABULARY_FILE = BUNDLED / "vocabulary.npz"
NO_WORD, UNKNOWN_WORD = "<none>", "<unknown>"  # the first two
LONGEST_HAN_WORD = 4  # characters


@cache
def word_rows() -> LineNumbers:
    return LineNumbers(arrays.to_lines(arrays.unpack(VOCABULARY_FILE.read_bytes())["words"]))


def known_words(text: str) -> Iterator[str]:
    """Chinese characters are joined into the longest words that the vocabulary has."""
    vocabulary = word_rows()
    if (plain := text.lower()) in vocabulary:
        yield plain
        return
    keys = keys_of(text) or (".",)  # a line's end
    place = 0
    while place < len(keys):
        length = _word_length(keys[place : place + LONGEST_HAN_WORD], vocabulary) if keys[place] >= FIRST_HAN else 1
        word = "".join(keys[place : place + length])
        word = word if word in vocabulary else meant_word(word, may_be_name=False)
        yield word if word in vocabulary else UNKNOWN_WORD
        place += length


def _word_length(characters: Sequence[str], vocabulary: Container[str]) -> int:
    return next((n for n in range(len(characters), 1, -1) if "".join(characters[:n]) in vocabulary), 1)
