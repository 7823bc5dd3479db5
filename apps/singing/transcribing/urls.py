from rest_framework.routers import SimpleRouter

from apps.singing.transcribing import api

router = SimpleRouter(trailing_slash=False)
router.register("transcriptions", api.Transcripts)

urlpatterns = router.urls
