"""Talk of TV, books and games, which Matinee does not keep."""

from data.types.questions import Subject
from ml.nlu.intents import Aside
from ml.nlu.lexicon import Role
from ml.nlu.mentions import mentions_in
from ml.nlu.message import Message
from ml.nlu.question_slots import says
from ml.nlu.questions import LONGEST_QUESTION
from ml.nlu.segments import segments_of
from ml.titles.name_table import KNOWN


def other_medium_in(message: Message) -> Aside | None:
    """Unless it also saves a film or asks for one. Films like a series are beyond the notes too."""
    text = message.text
    if len(text) > LONGEST_QUESTION or not ((is_series := says("a series", text)) or says("another medium", text)):
        return None
    asks_for_films = says("about films", text) or (message.has(Role.ADVICE) and message.has(Role.GENRE))
    if asks_for_films and not (is_series and says("like a series", text)):
        return None
    if any(mention.film and mention.sure for mention in mentions_in(message)):
        return None
    if is_series:
        return Aside(Subject.OTHER_MEDIUM)
    namesakes = []
    # The message's own segments may have joined a title to the words around it: "reading Dune".
    for part in segments_of(message.text, message.titles):
        if (film := part.found.likeliest) and film.is_called(part.typed):
            text = text.replace(part.typed, " x ")  # The Book Thief is no book
            namesakes += [film] if film.popularity >= KNOWN and not film.is_tv else []
    return Aside(Subject.OTHER_MEDIUM, next(iter(namesakes), None)) if says("another medium", text) else None
