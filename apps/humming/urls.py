from rest_framework.routers import SimpleRouter

from apps.humming import api

router = SimpleRouter(trailing_slash=False)
router.register("searches", api.Searches)

urlpatterns = router.urls
