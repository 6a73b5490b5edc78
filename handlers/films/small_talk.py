"""Short answers to messages that ask for no film and save nothing."""

from data.types.acts import Act
from data.types.dialogue import Card, Choice
from data.types.messages import Text
from data.types.questions import Subject
from handlers.core.buttons import Action, Button, button
from handlers.core.html import lines
from handlers.core.replies import View
from handlers.core.turn import Turn
from handlers.views import names, receipts
from ml.nlu.intents import Aside, Remark, SmallTalk
from services import understanding

REPLIES = {
    Act.GREETING: Text("Hello! What kind of film are you in the mood for?"),
    Act.THANKS: Text("You're welcome. Tell me what you thought when you've watched one."),
    Act.HOW_ARE_YOU: Text("Very well, thank you. What would you like to watch?"),
    Act.GOODBYE: Text("Goodbye, and enjoy the film."),
    Act.IDENTITY: Text("I'm Matinee, a bot that keeps your film ratings and finds you the next film."),
    Act.ABILITIES: Text(
        "I find films (“a 90s comedy”, “something like Alien”), keep your ratings (“loved Inception”), "
        "and answer questions about a film."
    ),
    Act.PRAISE: Text("Glad to hear it."),
    Act.COMPLAINT: Text("Sorry about that. Try naming a film that you love, or a genre. /undo takes back a change."),
    Act.ACKNOWLEDGEMENT: Text("All right. Name a film or a genre whenever you like."),
    Act.OFF_TOPIC: Text("I only know about films. Tell me about one, or ask me for one."),
}
ASIDES = {
    Subject.OTHER_MEDIUM: Text(
        "I keep only films, and know nothing of TV, books or games. Name a mood or a genre and I'll find you a film."
    ),
    Subject.REVIEW: Text("I can't keep notes or reviews: only a film's score, and the days that you watched it."),
    Subject.SHOWING: Text("I can't see what cinemas are showing. Name a film and I'll tell you what I know of it."),
    Subject.FAVOURITE: Text(
        "I've never seen a film, so I have no favourites. Tell me yours and I'll find more like it."
    ),
    Subject.AWARDS: Text("My notes record only Best Picture and the Palme d'Or, and miss some of those."),
    Subject.OPINION: Text("I've never seen a film, so I have no view on that. Name one and I'll say how it is rated."),
    Subject.LOW_MOOD: Text("I'm sorry to hear that. If a film might help, say “something comforting”."),
    Subject.UNRECORDED: Text("My notes don't record that. Name a film and I'll tell you what I know of it."),
    Subject.JOKE: Text("All right. If I saved something that you didn't mean, /undo takes it back."),
}
WITH_BUTTONS = (Act.GREETING, Act.ABILITIES, Act.IDENTITY, Act.COMPLAINT, Act.OFF_TOPIC)


def answer(turn: Turn, said: SmallTalk) -> None:
    if said.act is Act.OFF_TOPIC:  # it may have named a film that I missed, and "4 stars" may come next
        turn.account.dialogue.change_subject()
    rows = [_ways_on(turn)] if said.act in WITH_BUTTONS else []
    turn.reply(View(turn.localizer.t(REPLIES[said.act].message), rows))


def aside(turn: Turn, said: Aside) -> None:
    localizer, text = turn.localizer, turn.localizer.t(ASIDES[said.subject].message)
    if said.subject is Subject.OTHER_MEDIUM:  # "5 stars" may come next, and is not for the film last shown
        turn.account.dialogue.change_subject()
    if not said.film:
        turn.reply(text)
        return
    card = button(
        receipts.candidate(localizer, said.film, listed=True), Action.CHOOSE_BESIDE, said.film.id, Choice.CARD
    )
    turn.reply(
        View(lines(text, localizer.t("There is a film of that name:")), [[card]], card=Card(namesake=said.film.id))
    )


def acknowledge(turn: Turn, said: Remark) -> None:
    """The film stays in focus, and so does the change that "make it 3" would correct."""
    localizer, film, card = turn.localizer, said.film, turn.card
    if not film or not card:
        turn.reply(localizer.t("I hear you. I've changed nothing."))
        return
    if entry := turn.library.entry(film.id):
        text = localizer.t("I hear you. It stays as it was: {line}", line=receipts.entry_line(localizer, entry))
    else:
        text = localizer.t("I hear you. I've saved nothing about {film}.", film=localizer.film(film))
    keys = [button(localizer.plain("Films like it"), Action.CHOOSE_BESIDE, film.id, Choice.ALIKE)]
    if said.person:
        label = localizer.plain("More by {name}", name=names.person(localizer, said.person))
        keys.append(button(label, Action.CREDITED, film.id, film.details.people.index(said.person)))
    elif said.may_be_a_verdict:
        keys.append(receipts.change_button(localizer, film))
    if card.films != (film.id,):
        card = Card(films=(film.id,))
    turn.reply(View(text, [keys], card=card.model_copy(update={"person": said.person or card.person})))


def attachment(turn: Turn) -> None:
    turn.reply(turn.localizer.t("I can only read text. Tell me about a film, or ask me for one."))


def not_understood(turn: Turn) -> None:
    """Offers the likeliest readings."""
    localizer = turn.localizer
    turn.account.dialogue.change_subject()  # as for what is off the topic
    cards = [
        [button(receipts.candidate(localizer, film, listed=True), Action.CHOOSE_BESIDE, film.id, Choice.CARD)]
        for film in understanding.films_maybe_meant(turn.account, turn.argument)
    ]
    text = localizer.t(
        "I saved nothing from that. Tell me about a film (“loved Inception”, “Alien 4.5”), "
        "ask for one (“a 90s comedy”), or see /help."
    )
    turn.reply(View(text, [*cards, _ways_on(turn)]))


def _ways_on(turn: Turn) -> list[Button]:
    plain = turn.localizer.plain
    return [button(plain("Show my list"), Action.RECOMMEND), button(plain("All commands"), Action.HELP)]
