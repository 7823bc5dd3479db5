from django.urls import path

from apps.singing.rhythm.api import PatternView

urlpatterns = [path("rhythm/pattern", PatternView.as_view())]
