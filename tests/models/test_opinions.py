import pytest

from ml.nlu.understand import understand
from tests.absent_titles import mentions_of


@pytest.mark.parametrize(
    ("text", "liked"),
    [
        ("Well I also like Shrek", ["Shrek"]),
        ("My two favorites: Titanic and Shrek", ["Titanic", "Shrek"]),
        ("Something like Titanic, which I loved", ["Titanic"]),
        ("Have you seen Titanic that was a great movie", ["Titanic"]),
        ("I love comedies, especially Superbad", ["Superbad"]),
        ("想看类似盗梦空间和星际穿越的，这两部我都很喜欢", ["Inception", "Interstellar"]),
        ("i thought Shrek was briliant", ["Shrek"]),
        ("Shrek was hilarious and so was Superbad", ["Shrek", "Superbad"]),
        ("Titanic was lovely my aunt enjoyed it too", ["Titanic"]),
        ("If you like cartoons Shrek is wonderful", ["Shrek"]),
        ("Shrek is great for kids", ["Shrek"]),
        ("Saw Titanic, superb acting and a lovely score, great ending", ["Titanic"]),
        ("Titanic is lovely my aunt tells me", []),
        ("my kids love Shrek and so do I", ["Shrek"]),
        ("Her favourite is Shrek", []),
        ("I'm sure Titanic is lovely", []),
        ("I read that Titanic was superb", []),
        ("I don't know Titanic but I like a good love story", []),
        ("I think I'd enjoy Titanic", []),
        ("有没有类似盗梦空间的，我喜欢科幻片", []),
    ],
)
def test_praise_goes_to_the_film_that_it_is_about(titles, text, liked):
    saved = [one for one in mentions_of(text, titles) if one.film and one.sure and one.stars]
    assert [one.film.title for one in saved] == liked
    assert all(one.stars >= 3.5 for one in saved)


@pytest.mark.parametrize("text", ["forest gump 5", "i loved forest gump"])
def test_a_famous_title_with_a_real_word_slip_is_offered_first(titles, text):
    [mention] = mentions_of(text, titles)
    assert (mention.film, mention.choices[0].title) == (None, "Forrest Gump")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("loved Inception, the actress was amazing", ["Inception"]),
        ("Loved Arrival. The aliens were beautiful", ["Arrival"]),
        ("inception was great, the chorus was amazing", ["Inception"]),
        ("this film was pure fury, loved it", []),
        ("loved inception, the godfather was amazing", ["Inception", "The Godfather"]),
        ("I loved Inception and the matrix", ["Inception", "The Matrix"]),
        ("loved Inception, The Town was amazing", ["Inception", "The Town"]),
    ],
)
def test_a_noun_in_a_remark_about_a_film_is_not_saved_as_another(titles, text, expected):
    said = understand(text, titles)
    assert [one.film.title for one in getattr(said, "mentions", ()) if one.sure] == expected
