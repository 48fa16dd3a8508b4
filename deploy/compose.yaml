# Unbuilt: this file has not been run through a Docker engine.
# First: mkdir shop && docker compose run --rm replywall init
services:
  replywall:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    # Loopback only: a TLS proxy faces the network.
    ports: ["127.0.0.1:8080:8080"]
    # The config, .env, dictionaries and database. It must be writable by user 1000.
    volumes: ["./shop:/shop"]
    stop_grace_period: 90s
