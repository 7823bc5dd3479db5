from typing import Any

import segno
from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts.models import LogEntry, User
from apps.accounts.serializers import password_field, username_field
from apps.classrooms.models import AccessChange, Classroom, Enrolment, Group, JoinCode, Term
from apps.classrooms.services.admission import MAX_EMAIL_LENGTH, MAX_NAME_LENGTH, Admission
from apps.core.fields import id_field

MAX_CODE_HOURS = 24 * 31
MAX_IDS = 20_000  # the longest roster


def ids_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=id_field(), max_length=MAX_IDS, **options)


class TermSerializer(serializers.ModelSerializer[Term]):
    name = serializers.CharField(max_length=100)

    class Meta:
        model = Term
        fields = ["id", "name", "starts_on", "ends_on"]


class TeacherSerializer(serializers.ModelSerializer[User]):
    name = serializers.CharField(source="display_name", read_only=True)

    class Meta:
        model = User
        fields = ["id", "name"]


class ColleagueSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = ["id", "name", "username"]


class ClassroomCardSerializer(serializers.ModelSerializer[Classroom]):
    """What someone who is about to join may know."""

    teachers = TeacherSerializer(many=True, read_only=True)

    class Meta:
        model = Classroom
        fields = read_only_fields = ["id", "name", "teachers"]


class ClassroomSerializer(ClassroomCardSerializer):
    term = TermSerializer(read_only=True, allow_null=True)
    student_count = serializers.IntegerField(read_only=True)
    teaching = serializers.BooleanField(read_only=True, help_text="Whether you teach it, and so see its work.")

    class Meta:
        model = Classroom
        fields = read_only_fields = ["id", "name", "teachers", "term", "archived", "student_count", "teaching"]


class NewClassroomSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    term = serializers.PrimaryKeyRelatedField(
        queryset=Term.objects.all(), pk_field=id_field(), allow_null=True, required=False
    )


class ClassroomChangeSerializer(NewClassroomSerializer):
    archived = serializers.BooleanField()
    teachers = ids_field()


class MemberSerializer(serializers.ModelSerializer[Enrolment]):
    id = serializers.IntegerField(source="student_id", read_only=True, help_text="The student's user id.")
    username = serializers.CharField(source="student.username", read_only=True)
    name = serializers.CharField(source="student.name", read_only=True)
    has_own_password = serializers.BooleanField(source="student.has_own_password", read_only=True)

    class Meta:
        model = Enrolment
        fields = read_only_fields = ["id", "username", "name", "standing", "has_own_password"]


class NewcomerSerializer(serializers.Serializer[Any]):
    number = username_field()
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)
    email = serializers.EmailField(max_length=MAX_EMAIL_LENGTH, required=False, allow_blank=True)


class AdmittedSerializer(serializers.Serializer[Any]):
    admission = serializers.ChoiceField([admission.value for admission in Admission])


class ChosenStudentsSerializer(serializers.Serializer[Any]):
    students = ids_field()


class MoveSerializer(ChosenStudentsSerializer):
    to = id_field()
    stay = serializers.BooleanField(required=False, help_text="Keep them in this class too.")


class ClassGroupSerializer(serializers.ModelSerializer[Group]):
    students = serializers.SerializerMethodField()

    class Meta:
        model = Group
        fields = read_only_fields = ["id", "name", "students"]

    def get_students(self, group: Any) -> list[int]:
        return [member.student_id for member in group.present]


class GroupChangeSerializer(ChosenStudentsSerializer):
    name = serializers.CharField(max_length=100)


class SentInvitationSerializer(serializers.ModelSerializer[Enrolment]):
    """Only what the teacher typed."""

    username = serializers.CharField(source="student.username", read_only=True)

    class Meta:
        model = Enrolment
        fields = ["id", "username"]


class InvitationSerializer(serializers.ModelSerializer[Enrolment]):
    classroom = ClassroomCardSerializer(read_only=True)

    class Meta:
        model = Enrolment
        fields = ["id", "classroom"]


class AddressSerializer(serializers.Serializer[str]):
    """A path on this server, as a phone can open it."""

    url = serializers.CharField()
    qr_code = serializers.CharField(help_text="An SVG image as a data URL.")

    def to_representation(self, instance: str) -> dict[str, str]:
        code = segno.make_qr((settings.HELP_PAGE_URL or settings.PUBLIC_URL) + instance, error="m")
        return {"url": settings.PUBLIC_URL + instance, "qr_code": code.svg_data_uri(light="white", omitsize=True)}


class JoinCodeSerializer(serializers.ModelSerializer[JoinCode]):
    address = serializers.SerializerMethodField()

    class Meta:
        model = JoinCode
        fields = read_only_fields = ["code", "expires_at", "address"]

    @extend_schema_field(AddressSerializer)
    def get_address(self, code: JoinCode) -> Any:
        return AddressSerializer(f"/join/{code.code}").data


class OpenCodeSerializer(serializers.Serializer[Any]):
    open = JoinCodeSerializer(allow_null=True)


class NewCodeSerializer(serializers.Serializer[Any]):
    hours = serializers.IntegerField(min_value=1, max_value=MAX_CODE_HOURS)


class SignUpSerializer(serializers.Serializer[Any]):
    username = username_field()
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    password = password_field()


class SlipOrderSerializer(serializers.Serializer[Any]):
    students = ids_field(required=False, help_text="Leave it out for the whole class.")
    replace_own = serializers.BooleanField(required=False, help_text="Also reset those who have their own password.")


class SlipSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField()
    password = serializers.CharField()


class SlipBatchSerializer(serializers.Serializer[Any]):
    address = AddressSerializer()
    slips = SlipSerializer(many=True)


class AccessChangeSerializer(serializers.ModelSerializer[LogEntry]):
    action = serializers.ChoiceField(AccessChange.choices, read_only=True)
    subject = serializers.CharField(source="subject.display_name", read_only=True)
    by = serializers.CharField(source="actor.display_name", read_only=True, allow_null=True)

    class Meta:
        model = LogEntry
        fields = read_only_fields = ["id", "action", "subject", "by", "created_at"]
