"""Passwords that a teacher hands over on paper, and that last until the student has chosen their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from axes.models import AccessAttempt
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils.crypto import get_random_string

from apps.accounts.models import Link, User

LETTERS = "abcdefghjkmnpqrstuvwxyz"  # One keyboard on a phone, and no i, l or o to take for a digit.
LENGTH = 10
# Slow hashing protects passwords that people choose. These have 45 random bits, so a hundredth of the usual work
# will do, and a class's slips are ready at once.
ITERATIONS = 10_000


@dataclass(frozen=True)
class OneTimePassword:
    text: str
    hashed: str


def make_password() -> OneTimePassword:
    text, hasher = get_random_string(LENGTH, LETTERS), PBKDF2PasswordHasher()
    return OneTimePassword(text, hasher.encode(text, hasher.salt(), ITERATIONS))


def give_passwords(given: Sequence[tuple[User, OneTimePassword]]) -> None:
    """Cancels the users' links and lifts their lockouts. Their sessions end with the old password."""
    for user, password in given:
        user.password, user.must_change_password = password.hashed, True
    users = [user for user, _ in given]
    User.objects.bulk_update(users, ["password", "must_change_password"])
    Link.objects.filter(user__in=users).delete()
    AccessAttempt.objects.filter(username__in=[user.username for user in users]).delete()
