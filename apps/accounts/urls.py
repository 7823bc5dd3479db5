from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.accounts import api

router = SimpleRouter(trailing_slash=False)
router.register("users", api.Users)

urlpatterns = [
    path("session", api.SessionView.as_view()),
    path("links/<str:token>", api.LinkView.as_view()),
    path("me", api.MeView.as_view()),
    path("me/password", api.MyPasswordView.as_view()),
    path("me/own-password", api.OwnPasswordView.as_view()),
    path("school", api.SchoolView.as_view()),
    *router.urls,
]
