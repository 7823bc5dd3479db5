from django.urls import include, path
from rest_framework.routers import SimpleRouter

from apps.dance.api import styles, tracks
from apps.dance.exercises import api as exercises

router = SimpleRouter(trailing_slash=False)
router.register("tracks", tracks.Tracks)

urlpatterns = [
    *router.urls,
    path("", include("apps.dance.vocabularies.urls")),
    path("", include("apps.dance.lessons.urls")),
    path("tracks/<uuid:track>/questions", exercises.TrackQuestionsView.as_view()),
    path("listening/<int:assignment>", exercises.ListeningView.as_view()),
    path("dances", styles.DancesView.as_view()),
]
