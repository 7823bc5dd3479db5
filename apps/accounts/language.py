"""The language of something that the server words itself, such as a spreadsheet's header."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from apps.accounts.models import Language
from apps.accounts.permissions import user_of
from apps.core.parsing import parse


class LanguageSerializer(serializers.Serializer[Any]):
    language = serializers.ChoiceField(Language.choices, required=False, help_text="By default, your account's.")


def language_of(request: Request) -> str:
    asked = parse(LanguageSerializer, request.query_params).get("language")
    return asked or user_of(request).language or Language.ENGLISH
