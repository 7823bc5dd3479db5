from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import Teaches, user_of
from apps.core.fields import struct_field
from apps.dance.exercises.access import sees_key
from apps.dance.exercises.questions import ListeningQuestion, every_question, key_of
from apps.dance.exercises.selectors import LISTENING
from apps.dance.models import Track
from apps.dance.selectors import tracks_visible_to
from apps.exercises.feedback import record_shown
from apps.exercises.selectors import assignments_visible_to
from apps.recordings.api import RecordingSerializer
from mused_engine.dance.listening import AnswerKey


class QuizSerializer(serializers.Serializer[Any]):
    recording = RecordingSerializer(read_only=True, allow_null=True)
    questions = serializers.ListField(child=struct_field(ListeningQuestion), read_only=True)
    key = struct_field(
        AnswerKey, allow_null=True, help_text="The confirmed answers. Null for a student who may not see them yet."
    )


def _quiz(track: Track, questions: list[ListeningQuestion], key: AnswerKey | None) -> Response:
    return Response(QuizSerializer({"recording": track.recording, "questions": questions, "key": key}).data)


class TrackQuestionsView(APIView):
    permission_classes = [Teaches]

    @extend_schema(responses=QuizSerializer)
    def get(self, request: Request, track: str) -> Response:
        """Every question. Those that the key answers can be set."""
        found = get_object_or_404(tracks_visible_to(user_of(request)).defer("analysis", "peaks"), pk=track)
        return _quiz(found, every_question(), key_of(found))


class ListeningView(APIView):
    @extend_schema(responses=QuizSerializer)
    def get(self, request: Request, assignment: int) -> Response:
        """A listening exercise's sound and questions, less any whose answer is no longer confirmed."""
        user = user_of(request)
        quiz = get_object_or_404(assignments_visible_to(user), pk=assignment, kind=LISTENING)
        track = get_object_or_404(Track.objects.defer("analysis", "peaks"), pk=quiz.options["track"])
        key = key_of(track).only(quiz.options["questions"])
        questions = [question for question in every_question() if key.answers(question.id)]
        if not sees_key(user, quiz):
            return _quiz(track, questions, None)
        record_shown(user.takes.filter(assignment=quiz))
        return _quiz(track, questions, key)
