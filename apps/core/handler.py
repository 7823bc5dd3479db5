from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class OneThreadHandler(ASGIHandler):
    """Runs the middleware and the view in one go.

    Django's own passes a request to its thread and back for each hook of each middleware, some twenty times, and in a
    rush every pass queues for the interpreter. No view here is asynchronous, so nothing is lost.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
