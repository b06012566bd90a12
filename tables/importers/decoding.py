"""A file's bytes as text."""

from typing import NamedTuple

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# A short file fits dozens of encodings equally well, so only those that spreadsheets save are tried.
# The commoner of two wins a tie.
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
ENCODINGS = [*UNICODE, *CODE_PAGES]
# By the library's measure, one odd word scores 1 and binary data about 4.
MOST_CHAOS = 2


class Decoded(NamedTuple):
    text: str
    warnings: tuple[str, ...]


def decode(data: bytes) -> Decoded | None:
    """None for what is not text."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=MOST_CHAOS)
    fits = [(match, name) for name in ENCODINGS for match in matches if name in match.could_be_from_charset]
    if not fits:
        return None
    # The library ranks by how much the text looks like prose, but nothing is valid UTF-8 by chance.
    match, encoding = min(fits, key=lambda fit: (fit[1] != "utf_8", fit[0].chaos))
    return Decoded(str(match), () if encoding in UNICODE else (_guessed(encoding),))


def _guessed(encoding: str) -> str:
    return (
        f"The file is not Unicode, so reading it as {CODE_PAGES[encoding]} is a guess. If any letter looks "
        "wrong, save it again as UTF-8 (in Excel, “CSV UTF-8”)."
    )
