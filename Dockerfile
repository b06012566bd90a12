FROM python:3.13-slim AS build
# uv, because it honours the date in pyproject.toml that pins every version.
RUN pip install --no-cache-dir "uv>=0.9"
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/woundbook uv sync --no-dev --no-editable --no-cache --compile-bytecode

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home woundbook && install -d -o woundbook -m 700 /data
COPY --from=build /opt/woundbook /opt/woundbook
ENV PATH=/opt/woundbook/bin:$PATH PYTHONUNBUFFERED=1 WOUNDBOOK_DATA=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["woundbook"]
CMD ["--host", "0.0.0.0", "--port", "8000", "--no-browser"]
