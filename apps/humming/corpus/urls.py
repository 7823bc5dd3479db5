from django.urls import path

from apps.humming.corpus import api

urlpatterns = [
    path("me/search-training", api.OwnAgreementView.as_view()),
    path("pieces/<int:pk>/search-training", api.PieceTrainingView.as_view()),
]
