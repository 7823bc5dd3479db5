from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.humming.models import Search
from apps.library.models import Piece


class Volunteer(models.Model):
    """Someone who has agreed that their confirmed hums may train the search."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    agreed_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"volunteer {self.pk}"


class Contribution(models.Model):
    """One confirmed hum, aligned with its piece. Models are worked out from these rows, and never stored."""

    volunteer = models.ForeignKey(Volunteer, models.CASCADE)
    search = models.OneToOneField(Search, models.CASCADE)
    piece = models.ForeignKey(Piece, models.CASCADE)
    melody_key = models.BigIntegerField()  # of the notes that the votes are about
    votes = models.JSONField(encoder=StructEncoder)

    def __str__(self) -> str:
        return f"contribution of {self.search_id}"
