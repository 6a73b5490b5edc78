"""/gender: how a name is used in the records. Nothing is stored."""

import re

from data.text import UserError
from handlers.buttons import Action, button
from handlers.classic.subject import Subject, pressed_subject, typed_subject
from handlers.replies import View
from handlers.turn import Turn
from handlers.voice import Html, Voice, join, lines, tag
from ml.classic.names import LONGEST_NAME, Basis, Usage, bundled_names

EXAMPLES = ("Amelia, Taylor, Leonardo",)
OPTIONS = ("textbook",)
MOST_NAMES = 10


def gender(turn: Turn) -> None:
    option, subject = typed_subject(turn, OPTIONS)
    if subject.text:
        turn.reply(_view(turn, subject, textbook=bool(option)), to=subject.message)
    else:
        text = turn.voice.t("Send /gender with a given name, or several with commas. Or tap the example.")
        turn.reply(View(text, [[button(EXAMPLES[0], Action.GENDER, False, 1)]]))


def switch(turn: Turn, textbook: int, reference: int) -> None:
    turn.show(_view(turn, pressed_subject(turn, reference, EXAMPLES, OPTIONS), textbook=bool(textbook)))


def _view(turn: Turn, subject: Subject, *, textbook: bool) -> View:
    names = [name.strip() for name in re.split(r"[,;\n，、]", subject.text) if any(map(str.isalpha, name))]
    if not 0 < len(names) <= MOST_NAMES or max(map(len, names)) > LONGEST_NAME:
        raise UserError("Give one to ten names of up to 40 letters, such as: /gender Amelia, Taylor")
    turn.take_time()
    voice, model = turn.voice, bundled_names()
    blocks = [_block(voice, name, model.by_ending(name) if textbook else model.usage(name)) for name in names]
    note = tag("i", voice.t("This is how a name is used in the records. It says nothing about any person."))
    other = voice.plain("Better method") if textbook else voice.plain("Textbook method")
    return View(join("\n\n", [*blocks, note]), [[button(other, Action.GENDER, not textbook, subject.reference)]])


def _block(voice: Voice, name: str, usage: Usage) -> Html:
    shown, female, clues = tag("b", name), f"{usage.p_female:.0%}", " ".join(usage.clues)
    if usage.basis is Basis.NONE:
        return voice.t("{name}: I have no data for names in this script.", name=shown)
    if usage.basis is Basis.RECORDS:
        working = voice.t(
            "{female} of {count} US births with this name were girls.", female=female, count=f"{usage.records:,}"
        )
    elif usage.basis is Basis.SPELLING:
        working = voice.t(
            "Not in the records. Its letters ({clues}) make it {female} female.", clues=clues, female=female
        )
    else:
        working = voice.t("Naive Bayes on the ending {clues} makes it {female} female.", clues=clues, female=female)
    verdicts = {
        "both": voice.t("{name}: used for both", name=shown),
        "female": voice.t("{name}: mostly a female name", name=shown),
        "male": voice.t("{name}: mostly a male name", name=shown),
    }
    is_toss_up = usage.basis is Basis.SPELLING and 0.35 < usage.p_female < 0.65
    return lines(voice.t("{name}: could be either", name=shown) if is_toss_up else verdicts[usage.used_for], working)
