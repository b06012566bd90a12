from django.urls import path, re_path

from play.api.root import api, not_found

todo = not_found
urlpatterns = [
    path("api/", api.urls),
    re_path("^api/", not_found),
    path("c/<slug:campaign_id>/", todo, name="board"),
    path("c/<slug:campaign_id>/journal/", todo, name="journal"),
    path("c/<slug:campaign_id>/healing/", todo, name="timeline"),
    path("c/<slug:campaign_id>/do/<slug:type>/", todo, name="act"),
    path("p/<slug:secret>/", todo, name="phone"),
    path("rules/", todo, name="rules"),
    path("sample/", todo, name="sample"),
]
