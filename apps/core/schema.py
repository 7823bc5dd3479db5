"""Describing msgspec structs, errors and our authentication in the OpenAPI document."""

from typing import Any

import msgspec
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import Direction
from rest_framework.serializers import ChoiceField

from apps.core.errors import ErrorBody


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            error = self.resolve_serializer(ErrorBody, "response").ref  # type: ignore[arg-type]
            operation["responses"]["default"] = {
                "description": "A refusal or a failure.",
                "content": {"application/json": {"schema": error}},
            }
        return operation

    def _map_serializer_field(self, field: Any, direction: Direction, bypass_extensions: bool = False) -> Any:
        """DRF forgets that a model's choice may be blank when it makes the field read-only."""
        model = getattr(getattr(getattr(field, "parent", None), "Meta", None), "model", None)
        if model and isinstance(field, ChoiceField) and field.read_only:
            field.allow_blank |= any(each.name == field.source and each.blank for each in model._meta.fields)
        return super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]


class StructSchema(OpenApiSerializerExtension):
    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: Direction) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: Direction) -> ComponentIdentity:
        return ComponentIdentity(self.target.__name__)

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        _, schemas = msgspec.json.schema_components([self.target], ref_template="#/components/schemas/{name}")
        own: dict[str, Any] = schemas.pop(self.target.__name__)
        for name, schema in schemas.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(name))
            auto_schema.registry.register_on_missing(component)
        return own


class CookieScheme(SessionScheme):
    target_class = "apps.core.authentication.CookieAuthentication"
