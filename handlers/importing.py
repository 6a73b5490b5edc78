"""A file sent in private: an export from another site, or a person's own table."""

from telegram import Message

from data.exports.reading import read_export
from data.exports.records import SCALES, Hints, UnclearList, UnclearScale
from data.library import Status
from handlers.buttons import Action, Choice, button, meaning_of
from handlers.replies import Attachment, View
from handlers.turn import Stale, Turn
from handlers.voice import Voice, lines, shorten
from services import exporting, importing
from services.importing import Summary


def receive(turn: Turn) -> None:
    if source := next((message for message in (turn.message, turn.replied_to) if message and message.document), None):
        _import(turn, source, Hints())
        return
    turn.reply(
        turn.voice.t(
            "Send me the file, and I will work out the rest:\n"
            "• Letterboxd: the zip from Settings → Data → Export\n"
            "• IMDb, MovieLens, Criticker or Douban: the exported CSV\n"
            "• Your own CSV or Excel table of titles and scores"
        )
    )


def answer(turn: Turn, scale: int, choice: int, message_id: int) -> None:
    if turn.in_group:
        raise Stale
    meant = meaning_of(choice) if choice in (Choice.SEEN, Choice.WATCHLIST) else None
    _import(turn, turn.source(message_id), Hints(scale if scale in SCALES else None, meant[0] if meant else None))


def unmatched(turn: Turn) -> None:
    count, content = exporting.unlisted(turn.library)
    text = turn.voice.tn(
        "{n} film of yours is not in my catalogue yet.", "{n} films of yours are not in my catalogue yet.", count
    )
    turn.reply(View(text, attachment=Attachment("unmatched.csv", content)))


def _import(turn: Turn, source: Message, hints: Hints) -> None:
    if not (document := source.document):
        raise Stale
    voice, content = turn.voice, turn.download(document)
    turn.quotes.hold(source)
    try:
        export = read_export(document.file_name or "", content, hints)
    except UnclearScale as unclear:
        text = voice.t(
            "The scores run from {lowest} to {highest}. What are they out of?",
            lowest=f"{unclear.lowest:g}",
            highest=f"{unclear.highest:g}",
        )
        turn.reply(
            View(text, [[button(f"/{scale}", Action.IMPORT_ANSWER, scale, 0, source.message_id) for scale in SCALES]]),
            to=source,
        )
    except UnclearList:
        labels = {Choice.SEEN: voice.plain("I have seen them"), Choice.WATCHLIST: voice.plain("I want to see them")}
        keys = [
            button(label, Action.IMPORT_ANSWER, hints.scale or 0, choice, source.message_id)
            for choice, label in labels.items()
        ]
        turn.reply(View(voice.t("That file has titles but no scores. What are these films?"), [keys]), to=source)
    else:
        summary = importing.bring(
            turn.library, export, lambda _, done: turn.progress(voice.plain("Importing… {done}", done=f"{done:.0%}"))
        )
        turn.show(summary_view(voice, summary))


def summary_view(voice: Voice, summary: Summary) -> View:
    export, saved = summary.export, summary.saved
    unreadable = voice.series(shorten(title, 30) for title in export.unreadable[:5])
    counts = [
        (saved[Status.RATED], voice.t("rated")),
        (saved[Status.SEEN], voice.t("seen, without a score")),
        (saved[Status.WATCHLIST], voice.t("added to your watchlist")),
        (saved[Status.DISMISSED], voice.t("hidden from lists")),
        (summary.unchanged, voice.t("left as they were: you have the same, or something newer")),
        (summary.repeated, voice.t("about a film that another row has too")),
        (export.tv, voice.t("TV, left out")),
        (len(export.unreadable), voice.t("without a readable title or score: {titles}", titles=unreadable)),
    ]
    source = export.source or voice.plain("your table")
    text = lines(
        voice.tn("<b>Read {n} row</b> from {source}", "<b>Read {n} rows</b> from {source}", export.rows, source=source),
        *(voice.t("• {count} {what}", count=f"{count:,}", what=what) for count, what in counts if count),
        voice.t("I read the scores as out of {scale}.", scale=export.scale) if export.scale else None,
        voice.t(
            "Not in my catalogue yet: {count}. They are kept under their own titles.",
            count=f"{len(summary.unmatched):,}",
        )
        if summary.unmatched
        else None,
    )
    extras = [button(voice.plain("Unmatched titles"), Action.IMPORT_UNMATCHED)] if summary.unmatched else []
    extras += [button(voice.plain("Undo the import"), Action.UNDO, summary.change)] if summary.change else []
    return View(text, [[button(voice.plain("Show my list"), Action.RECOMMEND)], extras])
