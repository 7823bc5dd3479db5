from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.dance.api import styles, tracks

router = SimpleRouter(trailing_slash=False)
router.register("tracks", tracks.Tracks)

urlpatterns = [
    *router.urls,
    path("dances", styles.DancesView.as_view()),
]
