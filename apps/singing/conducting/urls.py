from rest_framework.routers import SimpleRouter

from apps.singing.conducting import api

router = SimpleRouter(trailing_slash=False)
router.register("assignments", api.Plans, "conducting-plans")
router.register("classes", api.Rounds, "conducting-rounds")

urlpatterns = router.urls
