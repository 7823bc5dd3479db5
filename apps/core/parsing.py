from typing import Any

from rest_framework.serializers import Serializer


def parse(serializer: type[Serializer[Any]], data: Any, *, partial: bool = False) -> dict[str, Any]:
    """Checked values from a request's body or query string, or a 400 that names the fields."""
    checked = serializer(data=data, partial=partial)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)
