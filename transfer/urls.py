"""The addresses for downloading and uploading a campaign."""

from django.urls import path

from transfer import views

urlpatterns = [
    path("upload/", views.upload_campaign, name="upload_campaign"),
    path("progress/", views.transfer_progress, name="transfer_progress"),
    path("c/<slug:campaign_id>/download/", views.download_campaign, name="download_campaign"),
    path("c/<slug:campaign_id>/journal/earlier/", views.earlier_journal, name="old_log"),
]
