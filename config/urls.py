from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from config import bundles, errors, views

handler500 = errors.failure

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path(f"{settings.STATIC_URL.lstrip('/')}bundles/<name>", bundles.serve, name="bundle"),
    path("admin/", admin.site.urls),
    path("", include("play.urls")),
    path("", include("play.transfer.urls")),
    path("", include("healing.urls")),
    path("", include("injuries.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
]
