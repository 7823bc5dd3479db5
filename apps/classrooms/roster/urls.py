from rest_framework.routers import SimpleRouter

from apps.classrooms.roster.api import Rosters

router = SimpleRouter(trailing_slash=False)
router.register("classes", Rosters, "roster")

urlpatterns = router.urls
