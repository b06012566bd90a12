"""Serving many small styles or scripts as one file, because each request costs a phone a round trip."""

import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.safestring import mark_safe

SHARED_STYLES = ["base.css", "play/status.css", "play/headline.css", "play/recap.css", "healing/drawings.css"]
LIVE = ["vendor/idiomorph.min.js", "play/live.js"]
FORMS = ["django_htmx/htmx-2.min.js", "play/care.js", "play/checks.js", "play/edited.js", "play/today.js"]
ACTIONS = [
    "requests",
    "report",
    "queue",
    "typeahead",
    "dialog",
    "forms",
    "pending",
    "clicks",
    "picking",
    "keys",
    "row_forms",
]
BUNDLES = {
    "gm.css": [
        *SHARED_STYLES,
        "site.css",
        "forms.css",
        "campaigns/games.css",
        "play/rulebook.css",
        "play/board.css",
        "play/rows.css",
        "play/panel.css",
        "play/journal.css",
        "play/report.css",
        "play/dialog.css",
        "play/pending.css",
        "play/time.css",
    ],
    "phone.css": [*SHARED_STYLES, "play/phone.css", "play/taking_part.css"],
    "story.css": ["base.css", "forms.css", "healing/drawings.css", "play/story.css"],
    "gm.js": ["campaigns/csrf.js", "campaigns/timeout.js", "campaigns/once.js"],
    "form.js": [*FORMS, "play/form_page.js"],
    "play.js": [*FORMS, *LIVE, *(f"play/{name}.js" for name in ACTIONS)],
    # phone.js is last, because it stops with an error in a browser that blocks storage.
    "phone.js": ["campaigns/timeout.js", *LIVE, "play/taking_part.js", "play/phone.js"],
}
JS_COMMENT_LINE = re.compile(rb"^ *//.*\n", re.MULTILINE)
CSS_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
TYPES = {".css": "text/css", ".js": "text/javascript"}

register = template.Library()


def _join(name: str) -> bytes:
    """Returns the contents of a bundle's files, one after another, without their comments."""
    parts = [Path(str(finders.find(part))).read_bytes() for part in BUNDLES[name]]
    if name.endswith(".js"):
        return JS_COMMENT_LINE.sub(b"", b"\n;".join(parts))
    return CSS_COMMENT.sub(b"", b"\n".join(parts))


_joined = cache(_join)


def _content(name: str) -> bytes:
    """Returns a bundle's joined files, which are cached unless debugging is on."""
    return _join(name) if settings.DEBUG else _joined(name)


@register.simple_tag
def bundle(name: str) -> str:
    """Returns a bundle's text, for a page that should show without waiting for another request."""
    return mark_safe(_content(name).decode())


@login_not_required
def serve(request: HttpRequest, name: str) -> HttpResponse:
    if name not in BUNDLES:
        raise Http404
    response = HttpResponse(_content(name), content_type=f"{TYPES[Path(name).suffix]}; charset=utf-8")
    patch_cache_control(response, public=True, max_age=settings.WHITENOISE_MAX_AGE)
    return response
