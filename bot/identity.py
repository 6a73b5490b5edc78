"""Who a name on the command line is."""

from hashlib import blake2b

_BEYOND_TELEGRAM = 2**53  # Telegram's ids have at most 52 bits


def person_id(name: str) -> int:
    """A number is a Telegram id. A name gets an id that no Telegram user can have."""
    if name.isascii() and name.isdigit() and 0 < int(name[:20]) < _BEYOND_TELEGRAM:
        return int(name)
    return _BEYOND_TELEGRAM + int.from_bytes(blake2b(name.casefold().encode(errors="replace"), digest_size=6).digest())
