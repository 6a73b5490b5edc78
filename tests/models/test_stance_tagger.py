import numpy as np

from ml.nlu.message import read_message
from ml.nlu.stance.features import passage_of
from ml.nlu.stance.reading import beliefs_about
from ml.nlu.stance.tagger import bundled_tagger


def test_a_passage_reads_the_same_alone_and_beside_a_longer_one(titles):
    tagger = bundled_tagger()
    messages = [
        read_message(text, titles) for text in ("Fargo ruled", "my aunt swears that Jaws is a dreary old thing")
    ]
    short, long = (passage_of(message, message.segments).steps for message in messages)
    together = tagger.probabilities([short, long])
    np.testing.assert_allclose(together[: len(short), 0], tagger.probabilities([short])[:, 0], atol=1e-4)
    np.testing.assert_allclose(together[:, 1], tagger.probabilities([long])[:, 0], atol=1e-4)


def test_each_title_of_a_long_message_keeps_its_own_verdict(titles):
    chatter = "We drove up the coast on Sunday and stopped for lunch by the old pier. " * 8
    message = read_message(f"I adored Fargo. {chatter}I hated Twister. {chatter}Is Jaws any good?", titles)
    starts = [message.text.index(title) for title in ("Fargo", "Twister", "Jaws")]
    beliefs = beliefs_about(message, starts)
    verdicts = [(beliefs[start].in_stars(5) > 0.5, beliefs[start].in_stars(1) > 0.5) for start in starts]
    assert verdicts == [(True, False), (False, True), (False, False)]
