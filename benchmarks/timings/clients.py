"""Calling the API inside this process."""

from typing import Any

from rest_framework.test import APIClient

from apps.accounts.models import User


def client_of(user: User | None) -> APIClient:
    client = APIClient(SERVER_NAME="localhost")
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def send(user: User, method: str, path: str, body: object = None) -> Any:
    response = getattr(client_of(user), method.lower())(f"/api/{path}", body, format="json")
    assert response.status_code < 300, response.content
    return response.json()
