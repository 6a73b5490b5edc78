"""/tribes: people clustered by taste."""

from markupsafe import Markup

from data.types.films import Film
from data.types.messages import Text
from handlers.classic.cluster import dbscan_line, silhouette_line
from handlers.core.buttons import Action, button
from handlers.core.calls import Attachment
from handlers.core.html import lines, shorten, tag
from handlers.core.i18n import Localizer
from handlers.core.replies import View
from handlers.core.turn import Handler, Preparation, Turn, replying
from handlers.groups.membership import group_of
from handlers.views import names
from ml.classic.results import Place, Standing
from ml.recommend.results import NameKind, TribeName
from services.classic.tribes import defining_films, place_of, taste_map, tribe_names
from services.groups import picture_name

MEMBERS_SHOWN = 12
TRIBES_WITH_FILMS = 4  # with more, the caption has room only for their names
STANDINGS = {
    Standing.CORE: Text("Many viewers share your taste (core, to DBSCAN)."),
    Standing.BORDER: Text("You are at the edge of a crowd (border, to DBSCAN)."),
    Standing.ONE_OF_A_KIND: Text("Your taste is one of a kind (noise, to DBSCAN)."),
}


def tribes(turn: Preparation) -> Handler:
    return show(turn, turn.argument.lower() == "dbscan")


def show(turn: Preparation, dbscan: bool) -> Handler:
    localizer = turn.localizer
    people, about = _members(turn) if turn.in_group else _alone(turn)
    real, simulated, clustering, is_dbscan, picture = taste_map(
        turn.account, people, _names(turn), localizer.say, dbscan=dbscan
    )
    text = lines(
        *about,
        "",
        localizer.t("A tribe is a crowd of viewers who love the same films. The working:"),
        localizer.t(
            "K-means finds {k} tribes among {real} anonymous MovieLens viewers and {simulated} simulated fans.",
            k=clustering.k,
            real=real,
            simulated=simulated,
        )
        if not is_dbscan
        else dbscan_line(localizer, clustering),
        silhouette_line(localizer, clustering),
        localizer.t("DBSCAN finds just one crowd, at any radius.") if dbscan and not is_dbscan else None,
    )
    other = button("K-means" if dbscan else "DBSCAN", Action.TRIBES, not dbscan, shared=True)
    return replying(View(text, [[other]], Attachment("tribes.png", picture)))


def _alone(turn: Turn) -> tuple[list[tuple[str, Place]], list[Markup | str]]:
    localizer = turn.localizer
    if not (place := place_of(turn.account, turn.library.profile())):
        return [], [localizer.t("Rate three films that you liked, with /quiz, and I will put you on this map.")]
    heading = localizer.t(
        "Your tribe is <b>{name}</b>, which loves {films}.",
        name=_names(turn)[place.tribe],
        films=_films(turn, place.tribe, 4),
    )
    return [(localizer.plain("you are here"), place)], [heading, localizer.say(STANDINGS[place.standing])]


def _members(turn: Turn) -> tuple[list[tuple[str, Place]], list[Markup | str]]:
    localizer, group = turn.localizer, group_of(turn)
    placed = [
        (member, place)
        for member in group.members.values()
        if (place := place_of(turn.account, group.profiles[member.person_id]))
    ]
    placed = placed[:MEMBERS_SHOWN]
    found = sorted({place.tribe for _, place in placed})
    about: list[Markup | str] = [_summary(turn, len(placed), len(found))] if len(placed) > 1 else []
    labels = _names(turn) if found else []
    for tribe in found:
        heading = tag("b", labels[tribe])
        if len(found) <= TRIBES_WITH_FILMS:
            heading = localizer.t("{tribe} ({films})", tribe=heading, films=_films(turn, tribe, 2))
        members = localizer.series(shorten(member.name, 14) for member, place in placed if place.tribe == tribe)
        about.append(localizer.t("{tribe}: {members}", tribe=heading, members=members))
    people = [(picture_name(member, number), place) for number, (member, place) in enumerate(placed, 1)]
    return people, about or [localizer.t("Members who /join and have liked three films appear on this map.")]


def _summary(turn: Turn, people: int, tribes: int) -> Markup:
    if tribes == 1:
        return turn.localizer.t("You all go for the same kind of film.")
    if tribes == people:
        return turn.localizer.t("Each of you goes for a different kind of film.")
    return turn.localizer.t("Your tastes fall into {count} camps.", count=tribes)


def _names(turn: Turn) -> list[str]:
    return [tribe_label(turn.localizer, name) for name in tribe_names(turn.account)]


def tribe_label(localizer: Localizer, name: TribeName | Film) -> str:
    if isinstance(name, Film):
        return localizer.plain("fans of {film}", film=shorten(localizer.title(name), 24))
    if name.kind is NameKind.GENRE:
        return names.genre(localizer, name.words.english)
    if name.kind is NameKind.DECADE:
        return localizer.plain("films of the {decade}s", decade=name.words.english)
    return localizer.bundled(name.words.shown_in(localizer.language))


def _films(turn: Turn, tribe: int, limit: int) -> Markup:
    return turn.localizer.series(turn.localizer.label(film, 40) for film in defining_films(turn.account, tribe, limit))
