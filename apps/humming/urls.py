from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.humming import api, note_api

router = SimpleRouter(trailing_slash=False)
router.register("searches", api.Searches)

urlpatterns = [*router.urls, path("note-searches", note_api.NoteSearchesView.as_view())]
