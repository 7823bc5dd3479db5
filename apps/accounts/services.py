"""Changing accounts. Passwords are hashed before a transaction opens, because hashing is slow on purpose."""

import logging
import secrets
from datetime import timedelta
from typing import Any

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from apps.accounts.audit import log
from apps.accounts.models import Link, Role, School, User
from apps.accounts.selectors import administrators, link_expired, open_link, school, time_zones, token_digest
from apps.core.errors import ApiError

logger = logging.getLogger(__name__)

LINK_LIFETIME = timedelta(days=7)


def log_in(request: HttpRequest, *, username: str, password: str) -> User:
    user = auth.authenticate(request, username=User.normalize_username(username), password=password)
    if getattr(request, "axes_locked_out", False):
        minutes = settings.AXES_COOLOFF_TIME // timedelta(minutes=1)
        raise ApiError("locked_out", f"Too many wrong passwords. Try again in {minutes} minutes.", 429, minutes=minutes)
    if not isinstance(user, User):
        raise ApiError("wrong_password", "The username or the password is wrong.")
    start_session(request, user)
    return user


def start_session(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def create_user(*, username: str, role: str, name: str = "", password: str = "") -> User:
    """Without a password, the user can get in only through a link or a login slip."""
    user = User(username=User.normalize_username(username), role=role, name=name)
    if password:
        _set_password(user, password)
    else:
        user.set_unusable_password()
    _save(user)
    return user


@transaction.atomic
def update_user(user: User, **changes: Any) -> User:
    remaining = list(administrators().select_for_update())
    for field, value in changes.items():
        setattr(user, field, value)
    if remaining == [user] and not (user.is_active and user.is_administrator):
        raise ApiError("last_administrator", "The school needs at least one active administrator.", 409)
    user.save(update_fields=list(changes))
    if user.teaches and user.must_change_password:  # Whoever printed the slip must not share in the promotion.
        user.set_unusable_password()
        _save_password(user)
    return user


def change_password(request: HttpRequest, user: User, *, current: str, new: str) -> None:
    """Ends the user's other sessions and cancels their link. Wrong guesses count towards a lockout, as at login."""
    log_in(request, username=user.username, password=current)
    _set_password(user, new)
    _save_password(user)
    auth.update_session_auth_hash(request, user)


def choose_own_password(request: HttpRequest, user: User, *, password: str) -> None:
    """Replaces the one-time password with which the user has just logged in."""
    if not user.must_change_password:
        raise ApiError("password_already_chosen", "You have already chosen your password.", 409)
    if user.check_password(password):
        raise ApiError("password_unchanged", "Choose a password other than the one on your slip.")
    _set_password(user, password)
    _save_password(user)
    auth.update_session_auth_hash(request, user)


@transaction.atomic
def change_school(*, by: User, time_zone: str | None = None, **storage: int | None) -> School:
    """A change to the quota or to retention can cost students their work, and so is logged."""
    changed, _ = School.objects.select_for_update().get_or_create()
    for setting, value in storage.items():
        if (before := getattr(changed, setting)) != value:
            setattr(changed, setting, value)
            log("school_changed", actor=by, subject=by, setting=setting, before=before, after=value)
            logger.warning("Administrator %s changed %s from %s to %s.", by.pk, setting, before, value)
    changed.save()
    return changed if time_zone is None else set_time_zone(time_zone)


def set_time_zone(time_zone: str) -> School:
    """Due times keep their instant, and so read differently afterwards."""
    if time_zone not in time_zones():
        raise ApiError("unknown_time_zone", f"{time_zone} is not a time zone such as Asia/Shanghai.", zone=time_zone)
    changed = school()
    changed.time_zone = time_zone
    changed.save()
    return changed


@transaction.atomic
def make_link(user: User | None) -> str:
    """A URL that replaces any earlier link for this user. With no user it is the set-up link."""
    if user and not user.is_active:
        raise ApiError("user_inactive", "This account is switched off. An administrator must switch it on first.", 409)
    token = secrets.token_urlsafe(24)
    Link.objects.filter(user=user).delete()
    Link.objects.create(user=user, token_digest=token_digest(token), expires_at=timezone.now() + LINK_LIFETIME)
    return f"{settings.PUBLIC_URL}/link/{token}"


def use_link(token: str, *, password: str, username: str = "", name: str = "", time_zone: str = "") -> User:
    link = open_link(token)
    user = link.user or User(username=User.normalize_username(username), name=name, role=Role.ADMINISTRATOR)
    if not user.username:
        raise ApiError("username_required", "Choose a username.")
    _set_password(user, password)
    with transaction.atomic():
        deleted, _ = Link.objects.filter(pk=link.pk).delete()
        if not deleted:
            raise link_expired()
        _save(user)
        if link.user is None and time_zone in time_zones():  # A browser that hides its zone must not stop the set-up.
            set_time_zone(time_zone)
    lift_lockout(username=user.username)
    return user


def _set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        first = error.error_list[0]
        raise ApiError(str(first.code), first.messages[0]) from error
    user.set_password(password)
    user.must_change_password = False


def _save_password(user: User) -> None:
    user.must_change_password = False
    user.save(update_fields=["password", "must_change_password"])
    Link.objects.filter(user=user).delete()


def _save(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise ApiError("username_taken", f"{user.username} is already taken.", 409, username=user.username) from error
