"""/topic."""

from data.text import Text
from data.titles import HAN, simplified
from handlers.buttons import Action, button
from handlers.classic.subject import Subject, pressed_subject, typed_subject
from handlers.replies import View
from handlers.turn import Turn
from handlers.voice import join, lines, tag
from ml.classic.tokens import Mode, Tokenizer
from ml.classic.topics import model_for

EXAMPLES = ("The probe reached lunar orbit two days after launch", "国足客场两球取胜，提前晋级世界杯")
OPTIONS = ("textbook",)
NAMES = {
    "alt.atheism": Text("Atheism"), "comp.graphics": Text("Computer graphics"),
    "comp.os.ms-windows.misc": Text("Microsoft Windows"), "comp.sys.ibm.pc.hardware": Text("PC hardware"),
    "comp.sys.mac.hardware": Text("Mac hardware"), "comp.windows.x": Text("The X Window System"),
    "misc.forsale": Text("For sale"), "rec.autos": Text("Cars"), "rec.motorcycles": Text("Motorcycles"),
    "rec.sport.baseball": Text("Baseball"), "rec.sport.hockey": Text("Ice hockey"), "sci.crypt": Text("Cryptography"),
    "sci.electronics": Text("Electronics"), "sci.med": Text("Medicine"), "sci.space": Text("Space"),
    "soc.religion.christian": Text("Christianity"), "talk.politics.guns": Text("Gun politics"),
    "talk.politics.mideast": Text("The Middle East"), "talk.politics.misc": Text("Politics"),
    "talk.religion.misc": Text("Religion"), "business": Text("Business"),
    "entertainment": Text("Film and entertainment"),
    "education": Text("Education"), "finance": Text("Finance"), "game": Text("Video games"),
    "politics": Text("Politics"),
    "realty": Text("Property"), "science": Text("Science and technology"), "society": Text("Society"),
    "sports": Text("Sport"), "stocks": Text("Business and shares"),
}  # fmt: skip


def topic(turn: Turn) -> None:
    option, subject = typed_subject(turn, OPTIONS)
    if subject.text:
        turn.reply(_view(turn, subject, textbook=bool(option)), to=subject.message)
    else:
        examples = [[button(text, Action.TOPIC, False, number)] for number, text in enumerate(EXAMPLES, 1)]
        turn.reply(
            View(turn.voice.t("Send /topic with some text, or as a reply to a message. Or tap an example."), examples)
        )


def switch(turn: Turn, textbook: int, reference: int) -> None:
    turn.show(_view(turn, pressed_subject(turn, reference, EXAMPLES, OPTIONS), textbook=bool(textbook)))


def _view(turn: Turn, subject: Subject, *, textbook: bool) -> View:
    turn.take_time()
    voice, own = turn.voice, None if textbook else turn.knowledge.own_topics
    verdict = (own or model_for(subject.text, textbook=textbook)).classify(subject.text)
    names = [name[:60] if own else voice.say(NAMES.get(name, name)) for name, _ in verdict.topics]
    heading = tag("b", names[0]) if textbook or verdict.is_sure else voice.t("<b>Not sure.</b> My best guesses:")
    ranked = [
        f"{min(chance, 0.99):.0%} {name}" if chance >= 0.005 else f"<1% {name}"
        for name, (_, chance) in zip(names, verdict.topics, strict=True)
    ]
    words = _whole_words(turn, subject.text, verdict.words)
    if not words and not textbook:
        heading, ranked = voice.t("<b>Not sure.</b> None of those words points to a topic."), []
    if textbook:
        working = voice.t(
            "The textbook: TF-IDF and multinomial naive Bayes. It always answers, and its shares are not real chances."
        )
    else:
        working = voice.t("TF-IDF and complement naive Bayes. The first figure is how often such an answer is right.")
    other = voice.plain("Better method") if textbook else voice.plain("Textbook method")
    text = lines(
        heading, *ranked, voice.t("Decided by: {words}", words=join(" · ", words)) if words else None, tag("i", working)
    )
    return View(text, [[button(other, Action.TOPIC, not textbook, subject.reference)]])


def _whole_words(turn: Turn, text: str, terms: list[str]) -> list[str]:
    """The Chinese model reads pairs of characters; people read words."""
    words = Tokenizer(turn.app.home).tokens(simplified(text), Mode.PRECISE) if HAN.search("".join(terms)) else []
    whole = (next((word for word in words if term in word), None) if HAN.search(term) else term[:40] for term in terms)
    return list(dict.fromkeys(filter(None, whole))) or terms
