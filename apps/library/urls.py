from rest_framework.routers import SimpleRouter

from apps.library import api, score_api

router = SimpleRouter(trailing_slash=False)
router.register("pieces", api.Pieces)
router.register("versions", score_api.Versions)
router.register("previews", score_api.Previews, "preview")
router.register("collections", api.Collections, "collection")
router.register("imports", api.Imports)

urlpatterns = router.urls
