# Allstop, PostgreSQL and HTTPS. Put ALLSTOP_DOMAIN and POSTGRES_PASSWORD in a file named .env beside this one.
name: allstop

services:
  allstop:
    build: ..
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      ALLSTOP_URL: https://${ALLSTOP_DOMAIN:?Set ALLSTOP_DOMAIN to a name that points to this machine}
      DATABASE_URL: postgres://allstop@postgres/allstop
      # Apart from the address, in which a password would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random value}
    volumes:
      - allstop:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: allstop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that sets the database up at the first start does not listen on.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "allstop"]
      interval: 2s
      retries: 30

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      ALLSTOP_DOMAIN: ${ALLSTOP_DOMAIN}
      ALLSTOP_UPSTREAM: allstop:3000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

volumes:
  allstop:
  postgres:
  caddy:
