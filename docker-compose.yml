# The gateway, the five services and Postgres. docs/deployment.md says how to start them.
name: pecia

x-settings: &settings
  PECIA_HOME: /var/lib/pecia
  PECIA_DATABASE_URL: postgresql://pecia:${PECIA_DATABASE_PASSWORD:?put it in .env}@postgres/pecia
  PECIA_SERVICE_SECRET: ${PECIA_SERVICE_SECRET:?put it in .env}
  PECIA_SERVICES: >-
    indexing=indexing:50051
    recommendation=recommendation:50051
    alignment=alignment:50051
    clustering=clustering:50051
    consensus=consensus:50051
  PECIA_WEBHOOK_HOSTS: ${PECIA_WEBHOOK_HOSTS:-}
  PECIA_SCHEDULER: ${PECIA_SCHEDULER:-}

x-image: &image
  image: pecia:0.1.0
  pull_policy: never
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [inside]

x-service: &service
  <<: *image
  environment: *settings
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  gateway:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile }
    command: pecia serve --host 0.0.0.0 --port 8000 --grpc-port 50051
    networks: [inside, outside]
    # Keys travel in the clear without TLS, so by default only this machine can connect.
    ports:
      - ${PECIA_PUBLISH:-127.0.0.1}:8000:8000
      - ${PECIA_PUBLISH:-127.0.0.1}:50051:50051

  indexing:
    <<: *service
    command: pecia serve --service indexing --host 0.0.0.0 --port 8000 --grpc-port 50051
    volumes: ["indexing:/var/lib/pecia"]

  recommendation:
    <<: *service
    command: pecia serve --service recommendation --host 0.0.0.0 --port 8000 --grpc-port 50051
    volumes: ["recommendation:/var/lib/pecia"]

  alignment:
    <<: *service
    command: pecia serve --service alignment --host 0.0.0.0 --port 8000 --grpc-port 50051
    volumes: ["alignment:/var/lib/pecia", "scratch:/var/tmp/pecia"]

  clustering:
    <<: *service
    command: pecia serve --service clustering --host 0.0.0.0 --port 8000 --grpc-port 50051

  consensus:
    <<: *service
    command: pecia serve --service consensus --host 0.0.0.0 --port 8000 --grpc-port 50051

  postgres:
    image: postgres:17
    # Each of Pecia's processes opens up to 24 connections, and one for each lock that it holds.
    command: postgres -c max_connections=300
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: pecia
      POSTGRES_PASSWORD: ${PECIA_DATABASE_PASSWORD:?put it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [inside]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pecia]
      interval: 2s
      retries: 30

  # Dask runs whatever it is sent, so it stays on the inside network.
  dask-scheduler:
    <<: *image
    profiles: [dask]
    command: dask scheduler --port 8786 --no-dashboard --dashboard-address 127.0.0.1:8787

  dask-worker:
    <<: *image
    profiles: [dask]
    command: dask worker tcp://dask-scheduler:8786 --no-dashboard
    deploy: { replicas: 2 }
    volumes: ["scratch:/var/tmp/pecia"]

networks:
  inside: { internal: true }
  outside: {}

volumes:
  postgres: {}
  indexing: {}
  recommendation: {}
  alignment: {}
  scratch: {}
