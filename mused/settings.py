"""Django's settings, from the environment variables that docs/server.md lists."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF, UNSAFE_INLINE

from apps.core.limits import LIMITS
from mused import __version__, services
from mused.data_folder import data_folder, holds_demo, last_url, secret_key

env = environ.Env()

VERSION = __version__
DATA_DIR = data_folder()
DEMO = holds_demo(DATA_DIR)
CACHE_DIR = DATA_DIR / "cache"
WEB_DIR = Path(__file__).parent / "web"

PUBLIC_URL = env.str("MUSED_URL", "").rstrip("/") or last_url()
HELP_PAGE_URL = env.str("MUSED_HELP_PAGE_URL", "")  # `serve --lan` sets it while its certificate draws a warning.
REDIS_URL = services.service_url("REDIS_URL")
SECRET_KEY = env.str("MUSED_SECRET_KEY", "") or secret_key()

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "axes",
    "drf_spectacular",
    "apps.accounts",
    "apps.jobs",
    "apps.recordings",
    "apps.classrooms",
    "apps.library",
    "apps.exercises",
    "apps.humming",
    "apps.humming.corpus",
    "apps.singing",
    "apps.singing.choir",
    "apps.singing.conducting",
    "apps.singing.transcribing",
    "apps.guzheng",
    "apps.dance",
    "apps.studies",
    "apps.backups",
    "apps.operations",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "apps.core.middleware.NoNulInPaths",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "apps.core.middleware.PrivateResponses",
    "apps.accounts.middleware.SchoolTime",
    "apps.accounts.middleware.OwnPasswordFirst",
]
ROOT_URLCONF = "mused.urls"
USE_I18N = False  # The page translates, from the codes that the API sends.
TIME_ZONE = "UTC"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if database_url := services.service_url("DATABASE_URL"):
    database = services.postgresql(database_url)
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "mused.sqlite3",
        # Writers queue for the lock at BEGIN. One that asked for it later would fail at once with "database is locked".
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without secure_delete, an erased student's rows stay readable in the file's free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
        },
        "TEST": {"NAME": DATA_DIR / "test.sqlite3"},  # A file, so that tests meet the real locks.
    }
DATABASES = {"default": database}

MEDIA_ROOT = DATA_DIR / "files"  # No URL leads here: files leave only through views that check who asks.
STORAGES = {"default": {"BACKEND": "apps.core.storage.DurableStorage", "OPTIONS": {"allow_overwrite": True}}}
if bucket := services.bucket():
    STORAGES = {"default": {"BACKEND": "apps.core.bucket.Bucket", "OPTIONS": bucket}}
FILE_UPLOAD_PERMISSIONS = 0o600
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # apps.core.body_limit has a limit for each route.
DATA_UPLOAD_MAX_NUMBER_FILES = LIMITS.import_files

# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", urlsplit(PUBLIC_URL).hostname, *env.list("MUSED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_REDIRECT_EXEMPT = ["^api/health$"]  # A monitor asks from behind the proxy.
# HSTS binds every port of a host name, so it is sent only where MusEd has the name to itself.
if SECURE_SSL_REDIRECT and urlsplit(PUBLIC_URL).port in (None, 443):
    SECURE_HSTS_SECONDS = int(env.str("MUSED_HSTS_SECONDS", "") or timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src": [SELF, UNSAFE_INLINE],  # Mantine writes its theme into a style element.
        "img-src": [SELF, "data:"],
        "media-src": [SELF, "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# A whole classroom shares one address, so a lock on the address alone would shut everybody out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
SILENCED_SYSTEM_CHECKS = [
    "axes.W002",  # The login view answers a lockout itself, in the API's format.
    "security.W021",  # HSTS preloading commits a school's whole domain for years. That is for its owner to ask.
]

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["apps.core.authentication.CookieAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["apps.core.rendering.JsonRenderer"],
    "DEFAULT_PARSER_CLASSES": ["apps.core.parsing.JsonParser"],
    "DEFAULT_PAGINATION_CLASS": "apps.core.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "apps.core.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.ScopedRateThrottle"],
    # Passwords are counted by address before login, so that rate leaves room for a lecture hall.
    "DEFAULT_THROTTLE_RATES": {"passwords": "300/min", "searches": "120/min", "wrong_codes": "20/min"},
    "NUM_PROXIES": 0,  # uvicorn has already taken the client's address from a trusted proxy.
    "EXCEPTION_HANDLER": "apps.core.errors.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "MusEd",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # Enumerations stay inline, where their names cannot clash.
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "mused.logs.DiscreetFormatter",
            "secrets": [
                SECRET_KEY,
                urlsplit(database_url).password,
                urlsplit(REDIS_URL).password,
                bucket.get("access_key"),
                bucket.get("secret_key"),
            ],
        }
    },
    "filters": {
        # A health check that says "not yet" has not failed.
        "failures": {"()": "django.utils.log.CallbackFilter", "callback": lambda r: getattr(r, "status_code", 0) != 503}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["failures"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Their warnings would log one-time links, and passwords typed into the username field.
    "loggers": {"django.request": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}
