"""The addresses of the pages about tables."""

from django.urls import include, path

from tables.views import editor, importing, listing, versions

# The library and a campaign have the same pages.
pages = [
    path("new/", listing.new_table, name="new_table"),
    path("import/", importing.bring, name="import_tables"),
    path("import/preview/", importing.preview, name="preview_tables"),
    path("<slug:key>/", versions.show, name="table"),
    path("<slug:key>/edit/", editor.edit, name="edit_table"),
    path("<slug:key>/retire/", listing.retire_table, name="retire_table"),
    path("<slug:key>/use/", listing.use_table, name="use_table"),
    path("<slug:key>/<int:number>/", versions.show, name="table"),
    path("<slug:key>/<int:number>/copy/", listing.copy_table, name="copy_table"),
    path("<slug:key>/<int:number>/restore/", versions.restore, name="restore_table"),
    path("<slug:key>/<int:number>/export.<slug:extension>", versions.download, name="export_table"),
]

urlpatterns = [
    path("library/", listing.list_tables, name="library"),
    path("library/", include(pages)),
    path("c/<slug:campaign_id>/tables/", listing.list_tables, name="campaign_tables"),
    path("c/<slug:campaign_id>/tables/", include(pages)),
]
