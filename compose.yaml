# Put MATINEE_TOKEN and POSTGRES_PASSWORD (letters and digits) in .env, then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      MATINEE_DATABASE_URL: postgresql://matinee:${POSTGRES_PASSWORD:?set it in .env}@database/matinee
    ports:
      - 127.0.0.1:8080:8080 # for a reverse proxy, when a webhook is set
    volumes:
      - home:/data
    depends_on:
      database:
        condition: service_healthy
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: matinee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U matinee
      interval: 5s
volumes:
  home:
  database:
