from rest_framework.routers import SimpleRouter

from apps.dance.lessons import api

router = SimpleRouter(trailing_slash=False)
router.register("lessons", api.Lessons)

urlpatterns = router.urls
