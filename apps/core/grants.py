from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import Http404

Rule = Callable[[Any], Q]
Row = TypeVar("Row", bound=Model)


class Grants:
    """Reasons why a user may see a row. A higher app adds its own, so that the lower one need not know of it."""

    def __init__(self, own_rule: Rule) -> None:
        self._rules = [own_rule]

    def add(self, rule: Rule) -> Rule:
        self._rules.append(rule)
        return rule

    def to(self, user: Any) -> Q:
        return Q(*(rule(user) for rule in self._rules), _connector=Q.OR)

    def find(self, rows: QuerySet[Row], user: Any, pk: object) -> Row | None:
        """Tries one rule at a time. The first usually holds, and the others cost more to build than a whole request."""
        named = rows.filter(pk=pk)
        return next((row for rule in self._rules for row in named.filter(rule(user))), None)

    def get_or_404(self, rows: QuerySet[Row], user: Any, pk: str) -> Row:
        try:
            if row := self.find(rows, user, pk):
                return row
        except (ValueError, ValidationError):  # It is not even an id.
            pass
        raise Http404
