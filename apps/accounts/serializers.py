from typing import Any

from django.conf import settings
from django.core.validators import MaxLengthValidator, RegexValidator
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.accounts import selectors
from apps.accounts.models import MAX_USERNAME_LENGTH, Role, User
from apps.core.limits import LIMITS, Limits

MAX_QUOTA_BYTES = 2**50  # A browser still counts it exactly.
MIN_RETENTION_DAYS = 30  # so that 3, typed for three years, removes nothing
MAX_RETENTION_DAYS = 10_000


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, max_length=200, **options)


def username_field(**options: Any) -> serializers.CharField:
    one_word = RegexValidator(r"^\S+$", "This cannot contain spaces.", code="has_spaces")
    return serializers.CharField(max_length=MAX_USERNAME_LENGTH, validators=[one_word, _fits], **options)


def retention_days_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=MIN_RETENTION_DAYS, max_value=MAX_RETENTION_DAYS, **options)


def _fits(username: str) -> None:
    """Normalising can lengthen a username: ß becomes ss."""
    if len(username) <= MAX_USERNAME_LENGTH:  # A longer one has been refused already.
        MaxLengthValidator(MAX_USERNAME_LENGTH)(User.normalize_username(username))


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = read_only_fields = [
            *("id", "username", "name", "role", "language"),
            *("is_active", "must_change_password", "last_login"),
        ]


class SchoolSerializer(serializers.Serializer[Any]):
    time_zone = serializers.CharField(max_length=64, required=False, help_text="An IANA name such as Asia/Shanghai.")
    student_quota_bytes = serializers.IntegerField(
        min_value=1, max_value=MAX_QUOTA_BYTES, allow_null=True, required=False, help_text="Null is no limit."
    )
    retention_days = retention_days_field(
        allow_null=True, required=False, help_text="Students' recordings are removed at this age. Null keeps them."
    )


class SessionSerializer(serializers.Serializer[Any]):
    user = UserSerializer(allow_null=True)
    needs_setup = serializers.SerializerMethodField()
    limits = serializers.SerializerMethodField()
    time_zone = serializers.SerializerMethodField(help_text="The school's, in which every time is shown.")
    demo = serializers.SerializerMethodField(help_text="Whether this is the made-up school of `serve --demo`.")

    def get_demo(self, session: Any) -> bool:
        return settings.DEMO

    def get_needs_setup(self, session: Any) -> bool:
        return selectors.needs_setup()

    def get_time_zone(self, session: Any) -> str:
        return selectors.school().time_zone

    @extend_schema_field(Limits)  # type: ignore[arg-type]
    def get_limits(self, session: Any) -> Limits:
        return LIMITS


class LoginSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=MAX_USERNAME_LENGTH)
    password = password_field()


class ProfileSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["name", "language"]


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current = password_field()
    new = password_field()


class OwnPasswordSerializer(serializers.Serializer[Any]):
    password = password_field()


class LinkPurposeSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(allow_null=True, help_text="Whose password it sets; null for the set-up link.")


class LinkUseSerializer(serializers.Serializer[Any]):
    password = password_field()
    username = username_field(required=False, help_text="Only for the set-up link.")
    name = serializers.CharField(max_length=150, required=False, allow_blank=True)
    time_zone = serializers.CharField(
        max_length=64, required=False, help_text="The school's; only for the set-up link."
    )


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class UserQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=200)
    role = serializers.ChoiceField(Role.choices, required=False)


class NewUserSerializer(serializers.Serializer[Any]):
    username = username_field()
    name = serializers.CharField(max_length=150, required=False, allow_blank=True)
    role = serializers.ChoiceField(Role.choices)
    password = password_field(required=False, allow_blank=True, help_text="Leave it out, and make a link instead.")


class UserChangeSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["name", "role", "is_active"]
