import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.sources import vocabulary
from data.types.films import GENRES
from data.types.query import ANYTHING, Facet, Measure, Range, Term
from data.types.word_lists import phrases_in
from ml.nlu.intents import RecommendIntent, Shift
from ml.nlu.lexicon import WORDS
from ml.nlu.queries import parse_query
from ml.nlu.understand import understand
from ml.nlu.wishes.meanings import meaning_of

LISTED = [entry for path in sorted(WORDS.glob("*.wishes.txt")) for entry in phrases_in(path)]


@pytest.fixture
def read(starter):
    return lambda text: parse_query(text, starter.titles)


def summary(query, catalogue):
    """Each term by its first value."""
    terms = [f"{'not ' * term.negated}{term.facet}={term.values[0]}" for term in query.terms]
    ranges = [f"{one.measure}={one.low or ''}..{one.high or ''}" for one in query.ranges]
    like = [f"like {catalogue.get(film).title}" for film in query.like]
    unlike = [f"unlike {catalogue.get(film).title}" for film in query.unlike]
    return "; ".join(terms + ranges + like + unlike)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Evening! Got any decent westerns for the weekend?", "genre=Western"),
        ("post apocalyptic road-movies", "tag=post-apocalyptic; tag=road movie"),
        ("侯孝贤的我看不太下去", "not director=Hou Hsiao-hsien"),
        ("where do i start with agnes varda", "director=Agnès Varda"),
        ("a comedy for a friend in her 20s", "genre=Comedy"),
        ("no romcoms", "not tag=romcom"),
        ("non-violent thriller", "not tag=violence; genre=Thriller"),
        ("no horror, a comedy", "not genre=Horror; genre=Comedy"),
        ("horror but not too scary", "genre=Horror; not tag=scary"),
        ("I don't know, maybe a thriler", "genre=Thriller"),
        ("a comedy for my sister", "genre=Comedy"),
        ("it takes place in the 70s", "tag=1970s"),
        ("a 1980s comedy", "genre=Comedy; year=1980..1989"),
        ("alien movies", "tag=aliens"),
        ("early 2000s", "year=2000..2004"),
        ("between 80 and 110 minutes", "minutes=80..110"),
        ("for my son, who is 12", "age=..12"),
        ("for a three-year-old", "genre=Children; age=..4"),
        ("by Clint Eastwood", "director=Clint Eastwood"),
        ("with Clint Eastwood", "actor=Clint Eastwood"),
        ("penelope cruz", "actor=Penélope Cruz"),
        ("with Leonardo Dicapro", "actor=Leonardo DiCaprio"),
        ("without Samuel L. Jackson", "not actor=Samuel L. Jackson"),
        ("a bird movie", "premise=bird"),
        ("a Bond film", "series=James Bond"),
        ("like Heat and Se7en, but nothing like Titanic", "like Heat; like Se7en; unlike Titanic"),
        ("I loved The Big Sick, now a drama", "genre=Drama; like The Big Sick"),
        ("恐怖片就算了，来点喜剧", "not genre=Horror; genre=Comedy"),
        ("別太暴力的動作片", "not tag=violence; genre=Action"),
        ("姜文执导的", "director=Jiang Wen"),
        ("一个半小时以内的港片", "country=HK; minutes=..90"),
        ("哈利波特系列", "series=Harry Potter"),
        ("和泰坦尼克号差不多的", "like Titanic"),
        ("a western that's not 3 hours long", "genre=Western; minutes=..150"),
        ("no I said funny", "genre=Comedy"),
        ("with my kids, 6 and 9", "genre=Children; age=..6"),
        ("a thriller for a long flight", "genre=Thriller"),
        ("失恋了 想大哭一场", "tag=tearjerker"),
        ("漫威的以后别给我推了", "not tag=marvel"),
        ("想看喜剧 不喜欢无聊的", "genre=Comedy"),
        ("宫崎骏的都看过了 来点科幻", "not director=Hayao Miyazaki; genre=Sci-Fi; like Spirited Away"),
    ],
)
def test_a_wish_is_read_whole(starter, read, text, meant):
    wish = read(text)
    assert (summary(wish.query, starter.catalogue), wish.unknown) == (meant, ())


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("comedy, horror or sci-fi", [("Comedy", "Horror", "Sci-Fi")]),
        ("泰国或者日本的", [("TH", "JP")]),
        ("a comedy or a heist", [("funny", "heist")]),
        ("Tom Hanks and Meg Ryan", [("Tom Hanks",), ("Meg Ryan",)]),
        ("Buster Keaton and Meg Ryan", [("Buster Keaton", "Meg Ryan")]),
    ],
)
def test_choices_share_a_term(read, text, values):
    assert [term.values for term in read(text).query.terms] == values


@pytest.mark.parametrize(
    ("text", "refines", "lasting"),
    [
        ("a western", False, False),
        ("make it a western", True, False),
        ("no westerns", True, False),
        ("darker", True, False),
        ("I hate musicals", True, True),
        ("I have never seen a musical", False, False),
        ("以后别推荐恐怖片", True, True),
    ],
)
def test_how_a_wish_bears_on_others(read, text, refines, lasting):
    assert (read(text).refines, bool(read(text).lasting)) == (refines, lasting)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("我不喜欢漫威那种爆米花片", ["marvel"]),
        ("no more marvel stuff ever please", ["marvel"]),
        ("I hate horror, musicals and westerns", ["Horror", "Musical", "Western"]),
        ("I hate horror, no romance tonight", ["Horror"]),
        ("I can't stand gore", ["gore"]),
        ("我不喜欢爆米花电影", []),
        ("not interested in conclave anymore", []),
        ("I hate French comedies", []),
        ("I hate comedies with Adam Sandler", []),
        ("我不喜欢那种矫情的爱情片", []),
        ("I don't hate musicals", []),
        ("best comedy ever, no romance", []),
    ],
)
def test_only_what_was_plainly_refused_lasts(read, text, kept):
    assert [value for term in read(text).lasting for value in term.values] == kept


def test_comparatives_are_shifts(read):
    wish = read("older and shorter")
    assert (wish.query, wish.shifts) == (ANYTHING, (Shift(Measure.YEAR, False), Shift(Measure.MINUTES, False)))


def test_only_what_seems_a_wish_is_reported_as_unknown(read):
    assert read("Phew, exhausting commute. Can you find a movie about zorbing?").unknown == ("zorbing",)


def test_the_word_lists_name_only_real_genres_tags_and_audiences():
    real = {Facet.GENRE: GENRES, Facet.TAG: vocabulary.tags(), Facet.AUDIENCE: vocabulary.audiences()}
    for heading, entry in LISTED:
        meaning = meaning_of(heading.replace("*", entry.partition("=")[2]))
        for condition in meaning.wanted + (meaning.refused or ()):
            if isinstance(condition, Term) and condition.facet in real:
                assert set(condition.values) <= set(real[condition.facet]), heading


@given(st.lists(st.sampled_from([entry.partition("=")[0] for _, entry in LISTED]), max_size=8), st.integers(0, 2100))
def test_any_run_of_phrases_gives_ranges_that_can_be_met(starter, phrases, number):
    query = parse_query(" ".join(phrases).replace("#", str(number)), starter.titles).query
    assert all(one != Range(one.measure) and (one.low or 0) <= (one.high or 9999) for one in query.ranges)


@pytest.mark.parametrize(
    ("text", "is_wish"),
    [
        ("made by Hitchcock", True),
        ("nothing like Titanic", True),
        ("和泰坦尼克号差不多的", True),
        ("before 1970", True),
        ("I have 90 minutes", True),
        ("I have a dog", False),
        ("these are all too mainstream", True),
        ("a scary movie", True),
        ("Scary Movie", False),
        ("aliens, really good", False),
        ("cars 4", False),
        ("1984", False),
    ],
)
def test_a_plain_wish_is_told_from_a_title_and_an_opinion(starter, text, is_wish):
    assert isinstance(understand(text, starter.titles), RecommendIntent) == is_wish
