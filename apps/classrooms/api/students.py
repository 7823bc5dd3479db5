from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.permissions import Teaches, user_of
from apps.classrooms import selectors, serializers
from apps.classrooms.models import Classroom, Group
from apps.classrooms.services import admission, joining
from apps.classrooms.services.classes import save_group
from apps.classrooms.services.slips import make_slips
from apps.core.pagination import Pages
from apps.core.parsing import parse


class ClassStudents(viewsets.GenericViewSet[Classroom]):
    """Who is in a class and how they get in, for its teachers and for administrators."""

    permission_classes = [Teaches]
    pagination_class: type[Pages] | None = None
    queryset = Classroom.objects.none()

    def get_queryset(self) -> QuerySet[Classroom]:
        return selectors.classrooms_managed_by(user_of(self.request))

    @extend_schema(responses=serializers.MemberSerializer(many=True))
    @action(detail=True)
    def students(self, request: Request, pk: str) -> Response:
        """Present and past students, without those who are only invited."""
        members = selectors.members_of(self.get_object()).select_related("student").order_by("student__username")
        return Response(serializers.MemberSerializer(members, many=True).data)

    @extend_schema(request=serializers.NewcomerSerializer, responses=serializers.AdmittedSerializer)
    @students.mapping.post
    def add_student(self, request: Request, pk: str) -> Response:
        """Makes an account for a new number. Someone else's student gets an invitation."""
        classroom, person = self.get_object(), admission.Newcomer(**parse(serializers.NewcomerSerializer, request.data))
        return Response({"admission": admission.admit(classroom, [person], by=user_of(request))[0]})

    @extend_schema(request=serializers.ChosenStudentsSerializer, responses={204: None})
    @action(methods=["post"], detail=True, url_path="students/archive")
    def archive(self, request: Request, pk: str) -> Response:
        """Take students out of the class. Their work stays."""
        admission.archive_students(self.get_object(), **parse(serializers.ChosenStudentsSerializer, request.data))
        return Response(status=204)

    @extend_schema(request=serializers.ChosenStudentsSerializer, responses={204: None})
    @action(methods=["post"], detail=True, url_path="students/restore")
    def restore(self, request: Request, pk: str) -> Response:
        """Bring archived students back."""
        classroom, form = self.get_object(), parse(serializers.ChosenStudentsSerializer, request.data)
        admission.restore_students(classroom, by=user_of(request), **form)
        return Response(status=204)

    @extend_schema(request=serializers.MoveSerializer, responses={204: None})
    @action(methods=["post"], detail=True, url_path="students/move")
    def move(self, request: Request, pk: str) -> Response:
        """Move students to another of your classes."""
        classroom, form = self.get_object(), parse(serializers.MoveSerializer, request.data)
        to = get_object_or_404(self.get_queryset(), pk=form.pop("to"))
        admission.move_students(classroom, to=to, by=user_of(request), **form)
        return Response(status=204)

    @extend_schema(responses=serializers.SentInvitationSerializer(many=True))
    @action(detail=True)
    def invitations(self, request: Request, pk: str) -> Response:
        """Invitations that have had no answer."""
        sent = selectors.invitations().filter(classroom=self.get_object()).select_related("student")
        return Response(serializers.SentInvitationSerializer(sent.order_by("student__username"), many=True).data)

    @extend_schema(responses=serializers.ClassGroupSerializer(many=True))
    @action(detail=True)
    def groups(self, request: Request, pk: str) -> Response:
        groups = selectors.groups_managed_by(user_of(request)).filter(classroom=self.get_object())
        return Response(serializers.ClassGroupSerializer(groups, many=True).data)

    @extend_schema(request=serializers.GroupChangeSerializer, responses={201: serializers.ClassGroupSerializer})
    @groups.mapping.post
    def add_group(self, request: Request, pk: str) -> Response:
        group = save_group(Group(classroom=self.get_object()), **parse(serializers.GroupChangeSerializer, request.data))
        group = selectors.groups_managed_by(user_of(request)).get(pk=group.pk)
        return Response(serializers.ClassGroupSerializer(group).data, 201)

    @extend_schema(responses=serializers.OpenCodeSerializer)
    @action(detail=True)
    def code(self, request: Request, pk: str) -> Response:
        """The join code, if the class has one that still works."""
        code = selectors.live_codes().filter(classroom=self.get_object()).first()
        return Response(serializers.OpenCodeSerializer({"open": code}).data)

    @extend_schema(request=serializers.NewCodeSerializer, responses=serializers.OpenCodeSerializer)
    @code.mapping.put
    def make_code(self, request: Request, pk: str) -> Response:
        """Make a join code, which replaces the earlier one."""
        joining.make_code(self.get_object(), **parse(serializers.NewCodeSerializer, request.data))
        return self.code(request, pk)

    @extend_schema(responses={204: None})
    @code.mapping.delete
    def revoke_code(self, request: Request, pk: str) -> Response:
        """Revoke the join code."""
        joining.revoke_code(self.get_object())
        return Response(status=204)

    @extend_schema(request=serializers.SlipOrderSerializer, responses=serializers.SlipBatchSerializer)
    @action(methods=["post"], detail=True)
    def slips(self, request: Request, pk: str) -> Response:
        """Give students one-time passwords, which are shown only here. This ends their sessions, and is logged."""
        slips = make_slips(
            self.get_object(), by=user_of(request), **parse(serializers.SlipOrderSerializer, request.data)
        )
        return Response(serializers.SlipBatchSerializer({"address": "", "slips": slips}).data)

    @extend_schema(responses=serializers.AccessChangeSerializer(many=True))
    @action(detail=True, pagination_class=Pages)
    def log(self, request: Request, pk: str) -> Response:
        """Who was given a one-time password, or began or ceased to teach this class, and by whose doing."""
        pages = Pages()
        page = pages.paginate_queryset(selectors.access_log_of(self.get_object()), request)
        return pages.get_paginated_response(serializers.AccessChangeSerializer(page, many=True).data)
