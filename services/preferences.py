"""Lasting preferences: what a person never wants to be offered."""

from collections.abc import Iterable
from zlib import crc32

from data.types.errors import UserError
from data.types.query import FilmQuery, Term
from db import people
from ml.nlu.refinement import with_lasting
from services.account import Account

MOST_KEPT = 15  # each has a button in /settings


def never(account: Account) -> tuple[Term, ...]:
    """Negated terms of one value each."""
    return people.never_of(account.settings)


def applied_to(account: Account, query: FilmQuery) -> FilmQuery:
    return with_lasting(query, never(account))


def keep(account: Account, terms: Iterable[Term]) -> list[Term]:
    """Keep these refusals, a value each, and return them."""
    new = [Term(term.facet, (value,), negated=True) for term in terms for value in term.values]
    kept = tuple(dict.fromkeys([*never(account), *new]))
    if len(kept) > MOST_KEPT:
        raise UserError("I keep at most {most} things to leave out. Remove some in /settings first.", most=MOST_KEPT)
    account.change(never=people.packed_terms(kept))
    return new


def remove(account: Account, number: int) -> None:
    account.change(never=people.packed_terms(tuple(term for term in never(account) if number_of(term) != number)))


def number_of(term: Term) -> int:
    """For a button. Unlike a place in the list, it still means the same after another has been removed."""
    return crc32(f"{term.facet}:{term.values[0]}".encode())
