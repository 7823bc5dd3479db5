from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.recordings import api, upload_api

router = SimpleRouter(trailing_slash=False)
router.register("recordings", api.Recordings)
router.register("documents", api.Documents)

urlpatterns = [
    path("uploads/<uuid:id>", upload_api.UploadView.as_view()),
    path("me/storage", upload_api.StorageView.as_view()),
    *router.urls,
]
