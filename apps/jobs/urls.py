from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.jobs import api

router = SimpleRouter(trailing_slash=False)
router.register("jobs", api.Jobs)

urlpatterns = [path("health", api.HealthView.as_view()), *router.urls]
