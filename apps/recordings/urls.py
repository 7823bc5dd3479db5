from rest_framework.routers import SimpleRouter

from apps.recordings import api

router = SimpleRouter(trailing_slash=False)
router.register("recordings", api.Recordings)

urlpatterns = router.urls
