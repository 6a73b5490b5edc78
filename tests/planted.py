"""A small MovieLens folder with a known answer: two camps, each loving its own genre and disliking the other's."""

import random

HORROR, COMEDY = range(1, 21), range(21, 41)


def write_movielens(folder):
    rng = random.Random(0)
    folder.mkdir(exist_ok=True)
    films = [f"{n},Night {chr(96 + n) * 3} (1990),Horror" for n in HORROR] + [
        f"{n},Laugh {chr(76 + n) * 3} (1995),Comedy" for n in COMEDY
    ]
    films += [
        '2571,"Matrix, The (1999)",Action',
        "9001,Parasite (Gisaengchung) (2019),Drama",
        "9002,Small Town Film (2021),Drama",
    ]
    (folder / "movies.csv").write_text("\n".join(["movieId,title,genres", *films]))
    (folder / "links.csv").write_text("movieId,imdbId,tmdbId\n2571,0133093,603\n9002,9999901,")
    ratings = ["userId,movieId,rating,timestamp"]
    for person in range(1, 61):
        own, other = (HORROR, COMEDY) if person % 2 else (COMEDY, HORROR)
        ratings += [f"{person},{film},{rng.choice([4, 4.5, 5])},0" for film in rng.sample(own, 14)]
        ratings += [f"{person},{film},{rng.choice([1, 2])},0" for film in rng.sample(other, 3)]
    (folder / "ratings.csv").write_text("\n".join(ratings))
    return folder
