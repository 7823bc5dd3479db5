from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.dance.vocabularies import api

router = SimpleRouter(trailing_slash=False)
router.register("vocabularies", api.Vocabularies)
router.register("labels", api.Labels)

urlpatterns = [
    path("tracks/<uuid:track>/tags", api.TrackTagsView.as_view()),
    path("tracks/<uuid:track>/tags/<int:vocabulary>", api.TrackTagView.as_view()),
    path("encoder", api.EncoderView.as_view()),
    *router.urls,
]
