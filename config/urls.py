"""The root of the URLs."""

from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path

from api.app import api, not_found
from config import bundles, errors, views

handler500 = errors.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path(f"{settings.STATIC_URL.lstrip('/')}bundles/<name>", bundles.serve, name="bundle"),
    path("admin/", admin.site.urls),
    path("api/", api.urls),
    re_path("^api/", not_found, name="api_not_found"),
    path("", include("ruleset_editor.urls")),
    path("", include("play.urls")),
    path("", include("discord_posts.urls")),
    path("", include("transfer.urls")),
    path("", include("healing.urls")),
    path("", include("calendars.urls")),
    path("", include("tables.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
]
