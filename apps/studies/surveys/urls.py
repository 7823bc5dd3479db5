from rest_framework.routers import SimpleRouter

from apps.studies.surveys import api

router = SimpleRouter(trailing_slash=False)
router.register("surveys", api.Surveys)
router.register("survey-rounds", api.SurveyRounds)
router.register("questionnaires", api.Questionnaires, "questionnaire")

urlpatterns = router.urls
