"""A verdict that names no film."""

from data.types.acts import Act
from data.types.films import LONGEST_TITLE, Film
from ml.nlu.mentions import mentions_in
from ml.nlu.message import read_message
from ml.nlu.tokens import normalised
from ml.titles.index import TitleIndex


def stars_in_reaction(text: str, film: Film, titles: TitleIndex) -> float | None:
    """Its stars, if it were said of this film. A question has none."""
    if len(text) > LONGEST_TITLE:
        return None
    message = read_message(normalised(text), titles)
    if any(guess.act is Act.OFF_TOPIC for _, guess in message.acts) or all(clause.asks for clause in message.clauses):
        return None
    mentions = mentions_in(read_message(normalised(f"《{film.title}》, {text}"), titles))
    return mentions[0].stars if len(mentions) == 1 and mentions[0].inferred and mentions[0].sure else None
