from rest_framework.routers import SimpleRouter

from apps.studies.surveys import urls as surveys

router = SimpleRouter(trailing_slash=False)

urlpatterns = [*router.urls, *surveys.urlpatterns]
