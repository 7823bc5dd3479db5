import uuid

import msgspec
from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.jobs.models import Job
from apps.library.models import SORT_TITLE_LENGTH, Piece
from apps.recordings.models import Recording
from mused_engine.dance.corrections import MAX_STYLE_LENGTH, Corrections
from mused_engine.dance.elements import Elements

MAX_TITLE_LENGTH = 200


class Track(models.Model):
    """Music to dance to. The analysis and the corrections are kept apart, so that either can be replaced."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.SET_NULL, null=True)  # With none, the track is the school's.
    shared = models.BooleanField(default=True, help_text="For all teachers, rather than for its owner alone.")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    search_text = models.TextField()
    sort_title = models.CharField(max_length=SORT_TITLE_LENGTH, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    score_bytes = models.BinaryField(null=True)  # when it was made from a score, whose sound the job then records
    score_file_name = models.TextField(blank=True)  # With none, the score is in MusEd's own JSON.
    recording = models.OneToOneField(Recording, models.CASCADE, null=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")  # the latest analysis
    analysis = models.JSONField(null=True, encoder=StructEncoder)  # Elements
    peaks = models.BinaryField(default=b"")
    melody_piece = models.ForeignKey(Piece, models.SET_NULL, null=True, related_name="+")

    corrections = models.JSONField(default=dict, encoder=StructEncoder)  # Corrections
    revision = models.PositiveIntegerField(default=0, help_text="Rises with each saving of the corrections.")

    # What the table of tracks sorts and filters by, copied from the corrected analysis.
    duration_s = models.FloatField(null=True)
    tempo_bpm = models.FloatField(null=True)
    beats_per_bar = models.PositiveSmallIntegerField(null=True)
    key = models.CharField(max_length=10, blank=True)
    form = models.JSONField(default=list, help_text="The sections' names, in order.")
    section_count = models.PositiveSmallIntegerField(null=True)
    style = models.CharField(max_length=MAX_STYLE_LENGTH, blank=True)
    style_is_guess = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.title

    @property
    def elements(self) -> Elements | None:
        return msgspec.convert(self.analysis, Elements) if self.analysis else None

    @property
    def settled(self) -> Corrections:
        """What a teacher has corrected or confirmed."""
        return msgspec.convert(self.corrections, Corrections)


class StyleTable(models.Model):
    """The school's one table of dances. Until a teacher saves it there is no row, and the built-in table applies."""

    dances = models.JSONField(encoder=StructEncoder)  # of Dance
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "style table"
