from django.urls import path

from apps.operations import api

urlpatterns = [
    path("status", api.StatusView.as_view()),
    path("status/retry", api.RetryView.as_view()),
    path("school/removal", api.RemovalView.as_view()),
    path("me/storage/takes", api.StoredTakes.as_view()),
]
