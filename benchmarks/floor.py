"""The floor: a bare Django view that commits one row, on Woundbook's database settings and server stack."""

import sys

import uvicorn
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.urls import path

from config import environment
from config.threads import Threads

settings.configure(
    DATABASES={"default": environment.database()}, ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"]
)
application = get_wsgi_application()


class Row(models.Model):
    id = models.BigAutoField(primary_key=True)
    text = models.TextField()

    class Meta:
        app_label = "floor"

    def __str__(self) -> str:
        return self.text


def commit(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(Row.objects.create(text=request.body.decode()).pk))


urlpatterns = [path("", commit)]

if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    connection.close()
    served = Threads(application)
    quiet = {"log_config": None, "access_log": False, "server_header": False}
    uvicorn.run(served, port=int(sys.argv[-1]), ws="none", lifespan="off", timeout_keep_alive=75, **quiet)
