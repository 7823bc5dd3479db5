from collections.abc import Callable
from typing import Any

from django.db.models import Q

Rule = Callable[[Any], Q]


class Grants:
    """Reasons why a user may see a row. A higher app adds its own, so that the lower one need not know of it."""

    def __init__(self, own_rule: Rule) -> None:
        self._rules = [own_rule]

    def add(self, rule: Rule) -> Rule:
        self._rules.append(rule)
        return rule

    def to(self, user: Any) -> Q:
        return Q(*(rule(user) for rule in self._rules), _connector=Q.OR)
