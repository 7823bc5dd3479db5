from typing import Any
from uuid import UUID

from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.permissions import user_of
from apps.core.parsing import parse
from apps.recordings import uploading
from apps.recordings.api import DocumentSerializer, RecordingSerializer
from apps.recordings.models import Purpose, Upload
from apps.recordings.quota import Usage, usage_of


class ChunkSerializer(serializers.Serializer[Any]):
    purpose = serializers.ChoiceField(Purpose.choices)
    name = serializers.CharField(max_length=255)
    size_bytes = serializers.IntegerField(min_value=0, help_text="Of the whole file.")
    offset = serializers.IntegerField(min_value=0, default=0, help_text="Where in the file this chunk begins.")


class ReceiptSerializer(serializers.Serializer[Any]):
    received_bytes = serializers.IntegerField(
        allow_null=True, help_text="Where the next chunk begins. Null once the upload is finished."
    )
    recording = RecordingSerializer(allow_null=True)
    document = DocumentSerializer(allow_null=True)


class StorageView(APIView):
    @extend_schema(responses=Usage)
    def get(self, request: Request) -> Response:
        """How much you store, and how much you may. An upload past that is refused with 413 `quota_exceeded`."""
        return Response(usage_of(user_of(request)))


class UploadView(APIView):
    max_upload_bytes = uploading.MAX_CHUNK_BYTES

    @extend_schema(responses=ReceiptSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """How far an upload has come."""
        if not (receipt := uploading.receipt_for(id, user_of(request))):
            raise Http404
        return Response(ReceiptSerializer(receipt).data)

    @extend_schema(
        parameters=[ChunkSerializer],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=ReceiptSerializer,
    )
    def put(self, request: Request, id: UUID) -> Response:
        """Send a chunk of up to 8 MB under an id of your choice, and learn where the next begins.

        Each request declares the whole file, so a small one needs a single request. An empty chunk checks the limits
        before anything is sent. A chunk that is not the next one is ignored.
        """
        declared = parse(ChunkSerializer, request.query_params)
        offset = declared.pop("offset")
        receipt = uploading.receive(Upload(id=id, owner=user_of(request), **declared), request.body, offset=offset)
        return Response(ReceiptSerializer(receipt).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Give up an unfinished upload."""
        uploading.give_up(get_object_or_404(Upload, pk=id, owner=user_of(request)))
        return Response(status=204)
