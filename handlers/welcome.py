"""/start and /help."""

from collections.abc import Sequence

from handlers.buttons import Action, button
from handlers.commands import Section
from handlers.replies import View
from handlers.turn import Turn
from handlers.views.groups import join_button, quiz_button
from handlers.voice import join, lines, tag


def start(turn: Turn) -> None:
    voice = turn.voice
    if turn.in_group:
        turn.reply(group_welcome(turn))
        return
    text = lines(
        voice.t(
            "Hello, {name}. I'm Matinee: I learn your taste in films and find your next one.", name=turn.user.first_name
        ),
        "",
        voice.t("• Just tell me: “watched Inception, loved it”, or “Alien 4.5”."),
        voice.t("• Ask: “a 90s comedy”, or “will I like Fargo?”"),
        voice.t("• Send me your export from Letterboxd, IMDb or Douban."),
        voice.t("• Add me to a group, and /pick a film that suits everyone."),
        "",
        voice.t("The quickest start is the quiz: five taps, and you have your first list."),
    )
    offers = [
        button(voice.plain("Start the quiz"), Action.BEGIN_QUIZ),
        button(voice.plain("All commands"), Action.HELP),
    ]
    turn.reply(View(text, [offers]))


def group_welcome(turn: Turn) -> View:
    voice = turn.voice
    text = voice.t(
        "I'm Matinee, and I pick films that a whole group will enjoy.\n\n"
        "1. Tap Join to share your taste with this group only. /leave ends that.\n"
        "2. New to me? Take the /quiz together.\n"
        "3. /pick, and vote."
    )
    return View(text, [[join_button(voice), quiz_button(voice)]])


def show_help(turn: Turn, sections: Sequence[Section]) -> None:
    voice = turn.voice
    blocks = [
        lines(
            tag("b", voice.say(section.heading)),
            *(f"/{command.name} – {voice.say(command.summary)}" for command in section.commands),
        )
        for section in sections
    ]
    if turn.in_group:
        advice = voice.t("In a group I read only commands, and replies to my messages.")
    else:
        advice = voice.t("Or just talk: “loved Heat”, “something like Alien but funny”. Send a file to import it.")
    turn.reply(join("\n\n", [*blocks, advice]))
