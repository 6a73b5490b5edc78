"""A comparison with another film, which gives no score: worse than a masterpiece may still be good."""

from ml.nlu.clause import Clause
from ml.nlu.lexicon import CUES, Role
from ml.nlu.opinion_linking import Statement


def is_only_compared(statement: Statement) -> bool:
    clauses = [clause for clause in statement.topic.clauses if clause.is_mine]
    others = [clause for clause in clauses if not _compares(clause, statement)]
    return len(others) < len(clauses) and not any(clause.sentiment or clause.has(Role.UNKNOWN) for clause in others)


def _compares(clause: Clause, statement: Statement) -> bool:
    if than := next((part for part in clause.parts if part.role is Role.THAN), None):
        after = clause.text[than.end :].lower().lstrip()
        is_titled = any(title.start > than.start and title is not statement.topic.title for title in clause.titles)
        return is_titled or after.startswith(CUES["another film"])
    return clause.phrasing.rstrip().endswith(CUES["compares with the last film"])
