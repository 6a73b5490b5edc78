"""No item of a pasted list of scores may go unanswered, whatever words its title is made of."""

import re
from collections.abc import Iterator, Sequence

from data.types.films import LONGEST_TITLE
from ml.nlu.intents import Mention
from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.names.parts import CAPITAL
from ml.nlu.scores import quantities

FEWEST_ITEMS = 3
_ITEM = re.compile(rf"(.{{1,{LONGEST_TITLE}}}?) (\d\d?(?:\.5)?(?:/5|/10)?)(?:[,;、]? *\n+|[,;、] *|$)")
_IN_A_REMARK = (Role.IT, Role.CORRECTION, Role.BUT)  # "Alien 4, no wait, 5"


def unanswered_items(message: Message, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Each is only offered, since the other stages read it as something else."""
    items, end = [], 0
    while item := _ITEM.match(message.text, end):
        items.append(item)
        end = item.end()
    if end < len(message.text) or not FEWEST_ITEMS <= len(items) > len(mentions):
        return
    answered = {mention.typed for mention in mentions}
    for item in items:
        parts = [part for part in message.parts if item.start() <= part.start < item.end()]
        roles = {part.role for part in parts}
        is_remark = not roles.isdisjoint(_IN_A_REMARK) and roles.isdisjoint((Role.UNKNOWN, Role.TITLE))
        is_remark &= not CAPITAL.search(item[1], 1)
        if not is_remark and answered.isdisjoint(part.typed for part in parts if part.role is Role.TITLE):
            stars = next((number.stars(message.scale) for number in quantities(item[2])), None)
            yield Mention(item[1], None, *message.titles.named(item[1]), stars=stars, sure=False)
