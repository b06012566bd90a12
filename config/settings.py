"""Django's settings. Those that a host can change come from `config.environment`."""

import os
from hashlib import blake2s
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONCE

from config import environment, logs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package; a checkout has them at its root.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = environment.debug()
SECRET_KEY = environment.secret_key()
DATABASES = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Where it is served. `woundbook --lan` sets the last two.
PUBLIC_URL = environment.public_url()
LAN_URL = os.environ.get("WOUNDBOOK_LAN_URL", "")
LAN_LOGIN = os.environ.get("WOUNDBOOK_LAN_LOGIN") == "1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [urlsplit(url).hostname or "" for url in (PUBLIC_URL, LAN_URL) if url]
PROXIES = environment.proxies()
WEBHOOK_HOSTS = environment.webhook_hosts()
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

INSTALLED_APPS = [
    "server",
    "ruleset_editor",
    "play",
    "waiting",
    "discord_posts",
    "transfer",
    "journal",
    "healing",
    "calendars",
    "tables",
    "injuries",
    "characters",
    "campaigns",
    "axes",
    "django_htmx",
    "ninja",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.never_cache",
    "config.middleware.cross_origin_with_token",
    "config.middleware.replace_errors",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.middleware.players_only_on_lan",
    "config.middleware.limit_form_text",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.LoginRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
FORM_RENDERER = "campaigns.base_forms.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.icons",
                "play.templatetags.parts",
            ],
            "libraries": {"bundles": "config.bundles"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# The address changes with the files' contents, so browsers may keep them for good, with no collect step.
STATICFILES_DIRS = [ASSETS / "static"]
_static = blake2s(" ".join(map(version, ["django", "django-htmx", "django-ninja"])).encode(), digest_size=4)
for _file in filter(Path.is_file, [PACKAGE / "bundles.py", *sorted(STATICFILES_DIRS[0].rglob("*"))]):
    _static.update(_file.read_bytes())
STATIC_URL = f"/static/{_static.hexdigest()}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "log_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "log_in"
SESSION_ENGINE = "campaigns.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600
# Cookies are shared between ports, so the usual names would collide with any other Django site on localhost.
SESSION_COOKIE_NAME = "woundbook_session"
CSRF_COOKIE_NAME = "woundbook_csrf"

# By name and address together: behind a proxy, one address may be everybody's.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaigns.access.name_tried"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "campaigns/locked_out.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "style-src": ["'self'", NONCE],
    }
}
# A link's secret is in its path, and this sends no path.
SECURE_REFERRER_POLICY = "strict-origin"
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Enough for a 1,000-row table in the editor, or downtime for 500 characters.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.logs.WithoutSecrets", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "filters": {"refusals": {"()": "django.utils.log.CallbackFilter", "callback": logs.shorten_refusal}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["refusals"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
