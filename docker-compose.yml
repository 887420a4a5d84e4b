services:
  rollwright:
    build: .
    ports:
      - "${ROLLWRIGHT_PUBLISH:-127.0.0.1:8000}:8000"
    env_file:
      - path: .env
        required: false
    # These win over env_file, so a setting's value must look in .env first.
    environment:
      ROLLWRIGHT_DATABASE_URL: ${ROLLWRIGHT_DATABASE_URL:-postgresql://rollwright@postgres/rollwright}
      PGPASSWORD: ${POSTGRES_PASSWORD:-rollwright}
      ROLLWRIGHT_API_KEYS: ${ROLLWRIGHT_API_KEYS:-}
      # With no keys, the server starts only if this is on loopback, or ROLLWRIGHT_ALLOW_KEYLESS is set.
      ROLLWRIGHT_PUBLISH: ${ROLLWRIGHT_PUBLISH:-127.0.0.1:8000}
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  # Started only by `docker compose --profile bot up`. Its platforms' settings go in .env.
  bot:
    profiles: [bot]
    build: .
    command: ["rollwright", "bot", "--url", "http://rollwright:8000"]
    env_file:
      - path: .env
        required: false
    environment:
      ROLLWRIGHT_BOT_KEY: ${ROLLWRIGHT_BOT_KEY:-${ROLLWRIGHT_API_KEYS:-}}
    ports:
      # For a reverse socket, with ROLLWRIGHT_ONEBOT_LISTEN=0.0.0.0:8080. Left unset, it takes any free port.
      - "${ONEBOT_PUBLISH:-127.0.0.1:}:8080"
    extra_hosts:
      - host.docker.internal:host-gateway # for a NapCat that runs beside Docker
    healthcheck:
      disable: true # the image's check is for a server
    depends_on:
      rollwright:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: rollwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-rollwright}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start listens only on a socket until it is ready.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=rollwright"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
