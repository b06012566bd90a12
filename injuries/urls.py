from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("library/", RedirectView.as_view(pattern_name="home"), name="library"),
    path("c/<slug:campaign_id>/tables/", RedirectView.as_view(pattern_name="board"), name="campaign_tables"),
]
