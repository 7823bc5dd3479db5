"""Searching by typed notes. The result is a search like a hum's, read at /api/searches."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import user_of
from apps.core.parsing import parse
from apps.humming import selectors, services
from apps.humming.serializers import SearchSerializer
from mused_engine.search.methods.names import NOTE_METHODS


class NewNoteSearchSerializer(serializers.Serializer[Any]):
    notes = serializers.CharField(allow_blank=True, help_text="Jianpu, such as 5 5 6 5 1' 7.")
    method = serializers.ChoiceField(NOTE_METHODS, default=NOTE_METHODS[0])


class NoteSearchesView(APIView):
    throttle_scope = "searches"

    @extend_schema(request=NewNoteSearchSerializer, responses={202: SearchSerializer})
    def post(self, request: Request) -> Response:
        """Search for a few notes, in any key, with or without their octaves."""
        form, user = parse(NewNoteSearchSerializer, request.data), user_of(request)
        search = services.start_note_search(form["notes"], owner=user, method=form["method"])
        found = selectors.with_matches(selectors.searches_visible_to(user), user, drawable=True).get(pk=search.pk)
        return Response(SearchSerializer(found, context={"request": request}).data, 202)
