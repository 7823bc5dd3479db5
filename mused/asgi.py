from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from apps.core.body_limit import limit_bodies
from apps.core.charsets import ignore_charsets

application = ServeStaticASGI(
    ignore_charsets(limit_bodies(get_asgi_application())),
    root=settings.WEB_DIR,
    prefix="static/",
    immutable_file_test=r"^/static/assets/",  # Vite names these by their content.
)
