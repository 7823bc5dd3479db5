from rest_framework.routers import SimpleRouter

from apps.studies.experiments.api import blind_work, participations, studies

router = SimpleRouter(trailing_slash=False)
router.register("studies", studies.Studies)
router.register("participations", participations.Participations)
router.register("blind-work", blind_work.BlindWork, "blind-work")

urlpatterns = router.urls
