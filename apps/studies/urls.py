from rest_framework.routers import SimpleRouter

from apps.studies.cohorts.api import Cohorts
from apps.studies.experiments import urls as experiments
from apps.studies.surveys import urls as surveys

router = SimpleRouter(trailing_slash=False)
router.register("cohorts", Cohorts, "cohort")

urlpatterns = [*router.urls, *experiments.urlpatterns, *surveys.urlpatterns]
