# Woundbook and Postgres. The settings come from a .env file beside this one: see docs/hosting.md.
name: woundbook

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://woundbook@db/woundbook
      PGPASSWORD: &password "${POSTGRES_PASSWORD:?put one in .env, made with python3 -c 'import secrets; print(secrets.token_hex(24))'}"
      WOUNDBOOK_SECRET_KEY: "${WOUNDBOOK_SECRET_KEY:?put one in .env, made with python3 -c 'import secrets; print(secrets.token_urlsafe(48))'}"
      WOUNDBOOK_URL: ${WOUNDBOOK_URL:-http://localhost:8000}
      # A proxy on this machine reaches the container from Docker's gateway, which has a private address.
      WOUNDBOOK_PROXIES: ${WOUNDBOOK_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      WOUNDBOOK_WEBHOOK_HOSTS: ${WOUNDBOOK_WEBHOOK_HOSTS:-}
    ports:
      # For this machine alone: other people come in through the proxy.
      - 127.0.0.1:8000:8000
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: woundbook
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the socket already answers while the image is still setting the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=woundbook]
      interval: 5s
      retries: 20

volumes:
  database:
