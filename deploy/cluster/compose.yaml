# Three nodes behind HAProxy, on one PostgreSQL. docs/cluster.md has the steps.
name: skep-cluster

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-node: &node
  <<: *service
  build: ../..
  depends_on:
    postgres: { condition: service_healthy }
  ulimits: { nofile: 65536 }

x-settings: &settings
  SKEP_STORE: postgresql://skep@postgres/skep
  PGPASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD=... in deploy/cluster/.env}
  SKEP_BACKUP_HOURS: "0"
  SKEP_HOSTS: ${DOMAIN:?Put DOMAIN=your.domain in deploy/cluster/.env}:7537,${DOMAIN}:7541,${DOMAIN}:7542,${DOMAIN}:7543
  SKEP_TRUSTED_PROXIES: 172.29.75.0/24
  SKEP_METRICS_LISTEN: 0.0.0.0:7538
  SKEP_ADMINS: ${ADMINS:-}

services:
  node1:
    <<: *node
    environment:
      <<: *settings
      SKEP_PUBLIC_URL: http://${DOMAIN}:7541

  node2:
    <<: *node
    environment:
      <<: *settings
      SKEP_PUBLIC_URL: http://${DOMAIN}:7542

  node3:
    <<: *node
    environment:
      <<: *settings
      SKEP_PUBLIC_URL: http://${DOMAIN}:7543

  balancer:
    <<: *service
    image: haproxy:3.2-alpine
    environment:
      SKEP_BIND: :7537
      SKEP_BIND_1: :7541
      SKEP_BIND_2: :7542
      SKEP_BIND_3: :7543
      SKEP_NODE_1: node1:7537
      SKEP_NODE_2: node2:7537
      SKEP_NODE_3: node3:7537
    ports: ["7537:7537", "7541-7543:7541-7543"]
    ulimits: { nofile: 131072 }
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]

  postgres:
    <<: *service
    image: postgres:17-bookworm
    user: postgres
    environment:
      POSTGRES_USER: skep
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    # Over TCP, since the server that sets a new database up answers only on its socket.
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skep]
      interval: 2s
      start_period: 5m
    shm_size: 256m
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes: ["database:/var/lib/postgresql/data"]

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.75.0/24 }]

volumes:
  database:
