"""The parts of a live fragment. A page is sent only those that it does not have.

A part is an element with an id, marked with a digest of its HTML. Parts may hold other parts.
"""

import re
from collections.abc import Container
from hashlib import blake2s

from django.utils.safestring import SafeString

OPENING_TAG = re.compile(r'<(\w+)[^>]*? (id="[^"]+")')
MARKED_TAG = re.compile(r'<(?P<tag>\w+) data-part="(?P<digest>\w+)" (?P<id>id="[^"]+")')
DIGEST = re.compile(r' data-part="(\w+)"')


def as_part(html: str) -> SafeString:
    """Returns the HTML of one element, marked as a part."""
    html = html.strip()
    if not (opening := OPENING_TAG.match(html)):
        raise ValueError(f"A part must be one element with an id: {html[:80]}")
    (tag, id), digest = opening.groups(), blake2s(html.encode(), digest_size=6).hexdigest()
    rest = html[opening.end(1) : opening.start(2) - 1] + html[opening.end() :]
    return SafeString(f'<{tag} data-part="{digest}" {id}{rest}<!--{digest}-->')


def digests_in(html: str) -> frozenset[str]:
    """Returns the digests of a fragment's parts."""
    return frozenset(DIGEST.findall(html))


def read_digests(text: str) -> frozenset[str]:
    """Returns the digests that a page has listed as those of its parts."""
    return frozenset(text.split("."))


def without_parts(html: str, digests: Container[str]) -> SafeString:
    """Returns the fragment with an empty element, marked `data-same`, in place of each of those parts."""
    pieces, copied, position = [], 0, 0
    while found := MARKED_TAG.search(html, position):
        position = found.end()
        if found["digest"] in digests:
            pieces += [html[copied:position], f" data-same></{found['tag']}>"]
            copied = position = html.index(f"<!--{found['digest']}-->", position)
    return SafeString("".join([*pieces, html[copied:]]))
