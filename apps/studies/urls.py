from rest_framework.routers import SimpleRouter

from apps.studies.experiments import urls as experiments
from apps.studies.surveys import urls as surveys

router = SimpleRouter(trailing_slash=False)

urlpatterns = [*router.urls, *experiments.urlpatterns, *surveys.urlpatterns]
