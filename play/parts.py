"""The parts of a live fragment. A page is sent only those that it does not have.

A part is an element with an id, marked with a digest of its HTML. Parts may hold other parts.
"""

import re
from collections.abc import Container
from hashlib import blake2s

from django.utils.safestring import SafeString

DIGEST = re.compile(r' data-part="(\w+)"')


def as_part(html: str) -> SafeString:
    """Returns the HTML of one element, marked as a part. A comment marks its end."""
    html = html.strip()
    opening, _, rest = html.partition(">")
    if ' id="' not in opening:
        raise ValueError(f"A part must be one element with an id: {opening}")
    digest = blake2s(html.encode(), digest_size=6).hexdigest()
    return SafeString(f'{opening} data-part="{digest}">{rest}<!--{digest}-->')


def digests_in(html: str) -> frozenset[str]:
    """Returns the digests of a fragment's parts."""
    return frozenset(DIGEST.findall(html))


def read_digests(text: str) -> frozenset[str]:
    """Returns the digests that a page has listed as those of its parts."""
    return frozenset(text.split("."))


def without_parts(html: str, digests: Container[str]) -> SafeString:
    """Returns the fragment with each part whose digest is in `digests` emptied, and marked `data-same`."""
    pieces, copied, position = [], 0, 0
    while found := DIGEST.search(html, position):
        position = found.end()
        if found[1] in digests:
            pieces += [html[copied:position], " data-same>"]
            position = html.index(f"<!--{found[1]}-->", position)
            # Its closing tag stays.
            copied = html.rindex("<", 0, position)
    return SafeString("".join([*pieces, html[copied:]]))
