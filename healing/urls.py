from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("c/<slug:campaign_id>/calendar/", RedirectView.as_view(pattern_name="board"), name="calendar"),
]
