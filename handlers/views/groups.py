"""The buttons that several of a group's cards offer."""

from handlers.buttons import Action, Button, button
from handlers.voice import Voice


def join_button(voice: Voice) -> Button:
    return button(voice.plain("Join"), Action.JOIN, shared=True)


def quiz_button(voice: Voice) -> Button:
    return button(voice.plain("Group quiz"), Action.GROUP_QUIZ, 0, 0, 0, shared=True)


def pick_button(voice: Voice) -> Button:
    return button(voice.plain("Pick a film"), Action.PICK, shared=True)
