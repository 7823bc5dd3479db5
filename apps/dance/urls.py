from django.urls import include, path
from rest_framework.routers import SimpleRouter

from apps.dance.api import styles, tracks

router = SimpleRouter(trailing_slash=False)
router.register("tracks", tracks.Tracks)

urlpatterns = [
    *router.urls,
    path("", include("apps.dance.vocabularies.urls")),
    path("", include("apps.dance.lessons.urls")),
    path("dances", styles.DancesView.as_view()),
]
