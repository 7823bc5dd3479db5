import hashlib
import zoneinfo
from functools import cache

from django.db.models import Q, QuerySet
from django.utils import timezone

from apps.accounts.models import Link, Role, School, User
from apps.core.errors import ApiError


def school() -> School:
    return School.objects.first() or School()


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"Factory", "localtime"})  # No browser knows these two.


def teaching_staff() -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(role=Role.STUDENT)


def administrators() -> QuerySet[User]:
    return User.objects.filter(role=Role.ADMINISTRATOR, is_active=True)


def needs_setup() -> bool:
    return not administrators().exists()


def users_matching(text: str) -> QuerySet[User]:
    return User.objects.filter(Q(username__contains=User.normalize_username(text)) | Q(name__icontains=text.strip()))


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def open_link(token: str) -> Link:
    link = Link.objects.filter(token_digest=token_digest(token), expires_at__gt=timezone.now()).first()
    if link is None or not (link.user.is_active if link.user else needs_setup()):
        raise link_expired()
    return link


def link_expired() -> ApiError:
    return ApiError("link_expired", "This link has been used or has expired. Ask for a new one.", 404)
