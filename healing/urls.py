from django.urls import path

from healing.views import care, party

urlpatterns = [
    path("c/<slug:campaign_id>/healing/", party.party, name="timeline"),
    path("c/<slug:campaign_id>/healing/<slug:key>/compare/", care.compare_care, name="compare_care"),
]
