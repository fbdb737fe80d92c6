# docker compose --file deploy/compose.yaml up --build --wait
name: othello

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  othello:
    <<: *service
    build: ..
    environment:
      OTHELLO_LOG_FORMAT: json
      # For the explorer, as --games does. The whole of WTHOR needs 200M more memory.
      # OTHELLO_GAMES: /games
    # volumes: ["./games:/games:ro"]
    # Longer than the 8 s that the server gives to requests in flight. There is no drain period, because
    # nginx does not read /readyz: it takes a refused connection to the next replica.
    stop_grace_period: 10s
    deploy:
      replicas: 3
      resources:
        limits:
          memory: 512M

  nginx:
    <<: *service
    image: nginx:stable-alpine
    user: nginx
    tmpfs: [/tmp]
    # There is no authentication, so only this machine can call it until you set PUBLISH_ON, as to 0.0.0.0.
    ports: ["${PUBLISH_ON:-127.0.0.1}:${PORT:-8080}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    # nginx looks up the replicas' addresses only when it starts or reloads.
    depends_on:
      othello:
        condition: service_healthy
        restart: true
