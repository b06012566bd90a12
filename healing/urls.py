"""The addresses of the healing pages."""

from django.urls import path

from healing import views

urlpatterns = [
    path("c/<slug:campaign_id>/healing/", views.healing_page, name="timeline"),
    path(
        "c/<slug:campaign_id>/healing/<slug:character_id>/compare/", views.compare_care, name="compare_care"
    ),
]
