from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.accounts import api
from apps.accounts.privacy import api as privacy

router = SimpleRouter(trailing_slash=False)
router.register("users", api.Users)
router.register("users", privacy.Erasures, "erasure")

urlpatterns = [
    path("session", api.SessionView.as_view()),
    path("links/<str:token>", api.LinkView.as_view()),
    path("me", api.MeView.as_view()),
    path("me/data", privacy.MyDataView.as_view()),
    path("me/password", api.MyPasswordView.as_view()),
    path("me/own-password", api.OwnPasswordView.as_view()),
    path("school", api.SchoolView.as_view()),
    *router.urls,
]
