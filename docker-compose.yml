# Settings come from .env. See .env.example and docs/hosting.md.
services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    # Passes PGSSLROOTCERT, and misspelled settings, which the bot reports.
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      DATABASE_URL: ${DATABASE_URL:-}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
      SHARD_IDS: ${SHARD_IDS:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      ACTIONS_PER_MINUTE: ${ACTIONS_PER_MINUTE:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    volumes:
      - bot:/home/bot

  # It publishes no port, so only the bot can reach it.
  postgres:
    profiles: [postgres]
    image: postgres:14
    restart: unless-stopped
    environment:
      POSTGRES_USER: bot
      POSTGRES_DB: determination
      # There is no default: the image refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  bot:
  postgres:
