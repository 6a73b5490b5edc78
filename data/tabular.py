"""Tables as people save or paste them: the one place where bytes become rows."""

import csv
import io

from charset_normalizer import from_bytes

from data.text import UserError


def decode(content: bytes) -> str:
    if (text := from_bytes(content).best()) is None:
        raise UserError("That file is not text. Save it as CSV and try again.")
    return str(text)


def split_rows(text: str) -> list[list[str]]:
    """Rows of trimmed cells, whatever the separator, without the blank rows."""
    separator = max("\t;,", key=text[:10_000].count)
    rows = ([cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    return [row for row in rows if any(row)]
