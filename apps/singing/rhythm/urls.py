from django.urls import path

from apps.singing.rhythm.api import Pattern

urlpatterns = [path("rhythm/pattern", Pattern.as_view())]
