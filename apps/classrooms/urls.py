from django.urls import path
from rest_framework.routers import SimpleRouter

from apps.classrooms.api import classes, joining, students

router = SimpleRouter(trailing_slash=False)
router.register("terms", classes.Terms)
router.register("colleagues", classes.Colleagues, "colleague")
router.register("classes", classes.Classrooms)
router.register("classes", students.ClassStudents, "class")
router.register("groups", classes.Groups)
router.register("invitations", joining.Invitations)

urlpatterns = [
    path("join/<str:code>", joining.JoinView.as_view()),
    path("join/<str:code>/account", joining.SignUpView.as_view()),
    *router.urls,
]
