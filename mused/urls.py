from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from apps.core import views

urlpatterns = [
    path("api/schema", SpectacularJSONAPIView.as_view()),
    path("api/", include("apps.accounts.urls")),
    path("api/", include("apps.jobs.urls")),
    path("api/", include("apps.recordings.urls")),
    path("api/", include("apps.classrooms.urls")),
    path("api/", include("apps.classrooms.roster.urls")),
    path("api/", include("apps.library.urls")),
    path("api/", include("apps.exercises.urls")),
    path("api/", include("apps.humming.urls")),
    path("api/", include("apps.humming.corpus.urls")),
    path("api/", include("apps.singing.choir.urls")),
    path("api/", include("apps.singing.rhythm.urls")),
    path("api/", include("apps.singing.conducting.urls")),
    path("api/", include("apps.singing.transcribing.urls")),
    path("api/", include("apps.guzheng.urls")),
    path("api/", include("apps.studies.urls")),
    path("api/", include("apps.dance.urls")),
    path("api/", include("apps.operations.urls")),
    re_path(r"^(?!api/|static/)", views.page),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
