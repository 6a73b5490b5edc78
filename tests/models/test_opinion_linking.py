import pytest

from tests.absent_titles import mentions_of


@pytest.mark.parametrize(
    ("text", "liked", "disliked"),
    [
        ("Shrek is one of my least favs", [], ["Shrek"]),
        ("I liked Titanic the least", [], ["Titanic"]),
        ("Never heard of Superbad. I do like funny ones", [], []),
        ("I saw Titanic. I love movies", [], []),
        ("I saw Titanic. It is one of my favorite movies", ["Titanic"], []),
        ("I liked Superbad and liked aliens in it", ["Superbad"], []),
        ("I loved Shrek nad Superbad", ["Shrek", "Superbad"], []),
        ("I loved Pulp Fiction Forrest Gump", ["Pulp Fiction", "Forrest Gump"], []),
        ("Shrek is great along with Superbad", ["Shrek", "Superbad"], []),
        ("I have seen Shrek and Superbad. I liked the first one", ["Shrek"], []),
        ("You might like Superbad, it is really good", ["Superbad"], []),
        ("Superbad is a flurble", [], []),
    ],
)
def test_an_opinion_reaches_only_the_films_that_it_is_about(titles, text, liked, disliked):
    saved = [one for one in mentions_of(text, titles) if one.film and one.sure and one.stars]
    assert [one.film.title for one in saved if one.stars > 3] == liked
    assert [one.film.title for one in saved if one.stars <= 3] == disliked
