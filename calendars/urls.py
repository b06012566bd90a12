"""The address of the calendar page."""

from django.urls import path

from calendars import views

urlpatterns = [path("c/<slug:campaign_id>/calendar/", views.calendar, name="calendar")]
