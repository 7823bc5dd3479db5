from rest_framework.routers import SimpleRouter

from apps.guzheng import api, drills_api

router = SimpleRouter(trailing_slash=False)
router.register("fingerings", api.Fingerings)
router.register("fingering-models", api.FingeringModels, "fingering-model")
router.register("versions", api.Strings, "version-strings")
router.register("guzheng", drills_api.Practice, "guzheng-practice")

urlpatterns = router.urls
