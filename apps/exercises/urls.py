from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.exercises.api import assignments, feedback, inbox, marking, results, takes

router = SimpleRouter(trailing_slash=False)
router.register("assignments", assignments.Assignments)
router.register("homework", assignments.Homework, "homework")
router.register("takes", takes.Takes)
router.register("work", marking.WorkViews)
router.register("comments", marking.Comments)
router.register("feedback-policies", feedback.FeedbackPolicies, "feedback-policy")
router.register("inbox", inbox.Inbox)
router.register("classes", results.ClassResults, "class-results")
router.register("assignments", results.AssignmentResults, "assignment-results")

urlpatterns = [
    path("progress", results.OwnProgressView.as_view()),
    path("me/feedback", feedback.OwnFeedbackView.as_view()),
    *router.urls,
]
