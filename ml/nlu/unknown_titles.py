"""Titles that no exact match found: mistyped ones, and those of films that the catalogue lacks."""

import re
from itertools import pairwise

from data.types.sequels import HAN_SEQUEL_SIGN, SEQUEL_WORD
from data.types.years import is_year
from ml.classic.lemmas import is_word
from ml.nlu.clause import BREAKS
from ml.nlu.essays import ESSAY
from ml.nlu.fragments import UNMISTAKABLE, mark_fragments
from ml.nlu.lexicon import CUES, Role
from ml.nlu.names.joining import LOOKUPS, with_whole_names
from ml.nlu.names.parts import follows_its_maker, starts_a_remark, words_of
from ml.nlu.segments import Segment
from ml.nlu.separators import with_separators
from ml.nlu.spans import SHORT_PHRASE
from ml.titles.index import WELL_KNOWN, Resolution, TitleIndex, split_typed_year
from ml.titles.spelling import without_article

_JUDGING = (Role.NUMBER, Role.OPINION_VERB, Role.OPINION_ADJECTIVE, Role.SEEN, Role.WANT)
LONG_WORD = 8  # letters; a shorter word is too easily one slip from a title
SCORE_REACH = 6  # segments from a verb of rating to its number
_LINK = re.compile(rf"(?:[ :('-]|\b{CUES.pattern('inside title')}\b)*", re.IGNORECASE)
_ARTICLE_AT_END = re.compile(rf"\b{CUES.pattern('article')}$", re.IGNORECASE)


def with_unknown_titles(text: str, segments: list[Segment], titles: TitleIndex) -> list[Segment]:
    _mark_makers_films(text, segments)
    _mark_mistyped_items(text, segments, titles)
    joined = _joined_runs(text, with_whole_names(text, with_separators(text, segments), titles), titles)
    _mark_other_raters(text, joined)
    _mark_aspects(text, joined)
    _mark_enumerated(text, joined)
    _demote_adjectives(joined)
    _demote_chance_titles(text, joined)
    mark_fragments(text, joined)
    return joined


def _joined_runs(text: str, segments: list[Segment], titles: TitleIndex) -> list[Segment]:
    """Join each run of unknown words, and the titles that they touch, into one title where it reads as one.

    That is what keeps "Alien Romulus" from being saved as Alien when the catalogue lacks it.
    """
    joined: list[Segment] = []
    place, lookups = 0, 0
    while place < len(segments):
        end = _run_end(text, segments, place)
        run = segments[place:end]
        if not _may_be_in_title(run[0]) or (len(run) == 1 and run[0].role is not Role.UNKNOWN):
            joined += run
        else:
            nearby = segments[max(0, place - 3) : end + 3]
            is_judged = len(segments) < 12 or any(part.role in _JUDGING for part in nearby)
            if len(segments) > ESSAY:  # in so long a text, only an item of a list is worth a search
                is_judged = (
                    any(part.role is Role.NUMBER for part in segments[end : end + 2])
                    and text[run[0].start - 1] in "\n ,;"
                )
            lookups += is_judged
            joined += _as_title(
                text, run, segments[end : end + 3], titles if is_judged and lookups <= LOOKUPS else None
            )
        place = end
    return joined


def _mark_makers_films(text: str, segments: list[Segment]) -> None:
    """Its maker's name sets a title off as quotes do, unless it goes on to name a kind of film."""
    for place, part in enumerate(segments):
        if part.role is Role.TITLE and not part.typed.isascii() and follows_its_maker(text, part):
            part.marked |= not any(after.role in (Role.FILM, Role.GENRE) for after in segments[place + 1 : place + 2])


def _mark_mistyped_items(text: str, segments: list[Segment], titles: TitleIndex) -> None:
    """Or "intersteller and the prestige" would be taken for one unknown name."""
    for place, part in enumerate(segments[:ESSAY]):
        if part.role is not Role.UNKNOWN or not (typed := text[part.start : part.end]).isascii():
            continue
        sides = (segments[max(0, place - 2) : place][::-1], segments[place + 1 : place + 3])
        is_item = any(len(side) == 2 and side[0].role is Role.AND and side[1].is_clear_title for side in sides)
        if not is_item or any(side[0].role in (Role.UNKNOWN, Role.TITLE) for side in sides if side):
            continue
        found = titles.resolve(typed, suggest=False) if len(typed) >= LONG_WORD else Resolution()
        if found.film and found.film.popularity >= UNMISTAKABLE and not is_word(typed):
            part.role, part.typed, part.found = Role.TITLE, typed, found


def _mark_other_raters(text: str, segments: list[Segment]) -> None:
    """As in "the Guardian gave Aftersun 5 stars"."""
    for subject, verb, film in zip(segments, segments[1:], segments[2:], strict=False):
        is_verb = verb.role is Role.RATE and text[verb.start : verb.end] in CUES["gave"]
        if is_verb and subject.role in (Role.TITLE, Role.UNKNOWN) and film.role is Role.TITLE:
            subject.role = Role.OTHERS


def _mark_aspects(text: str, segments: list[Segment]) -> None:
    """With no number to give, "score" is a part of the film, and praise of it is no verdict on the whole."""
    for place, part in enumerate(segments[1:], 1):
        if part.role is not Role.RATE or text[part.start : part.end].lower() not in CUES["aspect"]:
            continue
        is_writers = segments[place - 1].role is Role.ME
        if not is_writers and not any(other.quantity for other in segments[place + 1 : place + SCORE_REACH]):
            part.role = Role.UNKNOWN


def _mark_enumerated(text: str, segments: list[Segment]) -> None:
    """The enumeration comma, or a space for it, joins things of one kind: in 教父、功夫、活着 one vouches for all."""
    runs: list[list[Segment]] = []
    for before, comma, after in zip(segments, segments[1:], segments[2:], strict=False) if not text.isascii() else ():
        if text[comma.start : comma.end] != "、" and not comma.separates:
            continue
        if not runs or runs[-1][-1] is not before:
            runs.append([before])
        runs[-1].append(after)
    for items in runs:
        if all(item.role is Role.TITLE for item in items) and any(item.is_clear_title for item in items):
            for item in items:
                item.marked |= (film := item.found.likeliest) is not None and film.popularity >= WELL_KNOWN


def _demote_adjectives(segments: list[Segment]) -> None:
    """As in 太刺激了, where "too" shows that the word is no title."""
    for before, part in pairwise(segments):
        is_word = part.role is Role.TITLE and not part.is_clear_title and not part.typed.isascii()
        if is_word and before.role is Role.INTENSIFIER and part.found.film:
            part.role = Role.UNKNOWN


def _demote_chance_titles(text: str, segments: list[Segment]) -> None:
    """Beside a clear title, an ordinary word is only a word: "saw Barbie on a long flight, 3 stars"."""
    clear = [part for part in segments if part.is_clear_title]
    uses_capitals = any(part.found.likeliest and part.typed != part.typed.lower() for part in clear)
    for place, part in enumerate(segments if clear else ()):
        if part.role is not Role.TITLE or _is_one_of_both(segments, place):
            continue
        is_chance = (
            not part.is_clear_title and not _is_judged(segments, place) and not _is_listed(text, segments, place)
        )
        if is_chance or (uses_capitals and _is_stray_word(segments, place)):
            part.role = Role.UNKNOWN


def _is_one_of_both(segments: list[Segment], place: int) -> bool:
    """As in 功夫和少林足球都好看, where "both" shows that there are two films."""
    runs = (segments[start : start + 4] for start in (place - 2, place) if start >= 0)
    return any([part.role for part in run] == [Role.TITLE, Role.WITH, Role.TITLE, Role.BOTH] for run in runs)


def _is_listed(text: str, segments: list[Segment], place: int) -> bool:
    """A well-known title joined to another, with a capital or for the watchlist: "Frozen and Shrek"."""
    title, before, after = segments[place], segments[max(0, place - 2) : place], segments[place + 1 : place + 3]
    if (film := title.found.likeliest) is None or film.popularity < WELL_KNOWN or title.is_bare_noun:
        return False
    if [part.role for part in (*before, *after[:1])] == [Role.TITLE, Role.AND, Role.WANT]:
        return True
    is_wanted = any(part.role is Role.WANT or words_of(text, part) in CUES["adds to a list"] for part in before[-1:])
    return (is_wanted or not title.typed.islower()) and [part.role for part in after] == [Role.AND, Role.TITLE]


def _is_stray_word(segments: list[Segment], place: int) -> bool:
    """From someone who gives titles their capitals, a word or typo without one needs fame or a score to be a film."""
    title, after = segments[place], segments[place + 1 : place + 4]
    if not title.typed.islower() or title.marked or any(part.quantity for part in after):
        return False
    film = title.found.film
    if film is None or len(without_article(title.typed).split()) > SHORT_PHRASE:
        return False
    is_in_the_film = [part.role for part in after[:2]] == [Role.AT, Role.IT]  # "the aliens in it"
    return film.popularity < WELL_KNOWN or is_in_the_film or (title.ordinary and not film.is_called(title.typed))


def _is_judged(segments: list[Segment], place: int) -> bool:
    opens_clause = place > 0 and segments[place - 1].role in BREAKS
    reach = 3 if opens_clause and not segments[place].typed.isascii() else 2  # 活着也很好看
    before, after = (
        [part.role for part in segments[max(0, place - 1) : place]],
        [part.role for part in segments[place + 1 : place + 1 + reach]],
    )
    return before in ([Role.OPINION_VERB], [Role.SEEN], [Role.RATE]) or (
        not {*before} & {Role.FILLER, Role.AT, Role.NUMBER, Role.UNKNOWN}
        and bool({*after} & {Role.NUMBER, Role.AUXILIARY, Role.OPINION_ADJECTIVE})
    )


def _may_be_in_title(segment: Segment) -> bool:
    number = segment.quantity
    is_numeral = number is not None and not number.unit and number.value > 100 and not is_year(int(number.value))
    return is_numeral or segment.role in (Role.UNKNOWN, Role.TITLE)


def _run_end(text: str, segments: list[Segment], start: int) -> int:
    end = start + 1
    if _may_be_in_title(segments[start]):
        for place in range(start + 1, min(start + 16, len(segments))):
            last, next_one = segments[end - 1], segments[place]
            gap = text[last.end : next_one.start]
            if not gap and next_one.role is Role.UNKNOWN:
                end = place + 1
                continue
            if next_one.separates:
                break
            if not _LINK.fullmatch(gap) or (
                CUES.occurs_in("conjunction", gap) and Role.TITLE in (last.role, next_one.role)
            ):
                break
            if (
                _may_be_in_title(next_one)
                or _continues(text, last, next_one)
                or _is_sequel_number(gap, segments[place : place + 2])
            ):
                end = place + 1
    return end


def _is_sequel_number(gap: str, following: list[Segment]) -> bool:
    """As in "Inception 2 was great", "Inception 2 4/5" and "盗梦空间2我打7分"."""
    number, roles = following[0].quantity, [part.role for part in following[1:]]
    if not number or number.unit or gap not in ("", " ") or not roles:
        return False
    return roles[0] in (Role.NUMBER, Role.AUXILIARY, Role.RATE) or (
        not gap and roles[0] in (Role.ME, Role.INTENSIFIER, Role.NOT, *_JUDGING)
    )


def _continues(text: str, last: Segment, word: Segment) -> bool:
    """A capital, where no sentence starts, makes even a known word part of the title before it: "Alien Love"."""
    typed = text[word.start : word.end]
    is_capital = typed.istitle() and word.role is not Role.ME and text[last.end : word.start] in (" ", ": ")
    return is_capital and not text.istitle() and text[last.start].isupper() and len(typed) > 1


def _as_title(text: str, run: list[Segment], following: list[Segment], titles: TitleIndex | None) -> list[Segment]:
    start, end = run[0].start, run[-1].end
    if (
        not titles
        and all(part.role is Role.UNKNOWN for part in run)
        and not _looks_like_title(text[start:end], following)
    ):
        return [Segment(Role.UNKNOWN, start, end)]
    typed, known = text[start:end], [part for part in run if part.role is Role.TITLE]
    article = _ARTICLE_AT_END.search(text[max(0, start - 5) : start])
    year = next(
        (int(part.quantity.value) for part in following[:2] if part.quantity and is_year(int(part.quantity.value))),
        None,
    )
    found = (
        titles.resolve(article[0].lower() + typed if article else typed, year, suggest=False)
        if titles
        else Resolution()
    )
    whole = Segment(Role.TITLE, start, end, typed=typed, found=found, year=year or split_typed_year(typed)[1])
    if found.film and (len(run) > 1 or found.film.popularity >= WELL_KNOWN):
        whole.ordinary = len(typed) < LONG_WORD
        return [whole]
    clear = [title for title in known if title.is_clear_title] or known
    if known and all(_stands_apart(text, title, run) for title in clear):
        return run
    is_scored = any(part.quantity and (part.quantity.unit or not part.quantity.in_words) for part in following)
    if known and not is_scored and run[0] is known[0] and starts_a_remark(text, run[0]):
        return [run[0], Segment(Role.UNKNOWN, run[0].end, end)]
    if not known and not _looks_like_title(typed, following):
        return [Segment(Role.UNKNOWN, start, end)]
    whole.found = Resolution(None, found.choices or tuple(part.found.film for part in known if part.found.film))
    whole.ordinary = not all(
        word[0].isupper() or not word[0].isalpha() for word in typed.split()[:: max(1, typed.count(" "))]
    )
    return [whole]


def _stands_apart(text: str, title: Segment, run: list[Segment]) -> bool:
    """Whether the writing shows where the title ends: "Nolan's Inception", "Inception twice over"."""
    before, after = text[run[0].start : title.start], text[title.end : run[-1].end]
    if all(part.role is Role.TITLE and not part.ordinary for part in run) and len(title.typed) > 3:
        return not any(mark in before + after for mark in ":-")
    if not title.typed.isascii():
        return len(title.typed) > 2 and len(after) <= 2 and not HAN_SEQUEL_SIGN.search(after)
    is_cased = title.typed[0].isupper()
    clear_before = (
        not before or before.endswith(CUES["possessive"]) or (is_cased and before[1:].islower() and title.marked)
    )
    return clear_before and (
        not after or (is_cased and after.islower() and not SEQUEL_WORD.search(after) and ":" not in after)
    )


def _looks_like_title(typed: str, following: list[Segment]) -> bool:
    if typed.lower() in CUES["scored apart"]:
        return False
    number = next((part.quantity for part in following if part.role is not Role.FILLER), None)
    return bool(number and (number.is_explicit or (typed[0].isupper() and not number.unit)))
