import django
from django.conf import settings
from servestatic import ServeStaticASGI

from apps.core.body_limit import limit_bodies
from apps.core.charsets import ignore_charsets
from apps.core.handler import OneThreadHandler

django.setup(set_prefix=False)

application = ServeStaticASGI(
    ignore_charsets(limit_bodies(OneThreadHandler())),
    root=settings.WEB_DIR,
    prefix="static/",
    immutable_file_test=r"^/static/assets/",  # Vite names these by their content.
)
