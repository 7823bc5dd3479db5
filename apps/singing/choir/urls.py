from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.singing.choir import api

router = SimpleRouter(trailing_slash=False)
router.register("classes", api.ClassVoices, "class-voices")
router.register("versions", api.Lines, "version-lines")
router.register("choir-work", api.ChoirWork, "choir-work")
router.register("stems", api.Stems)

urlpatterns = [path("me/range", api.OwnRangeView.as_view()), *router.urls]
