# A public server with TLS, monitoring and backups. docs/deploying.md has the steps.
#
# Every service shares the host's network, so that players keep their own addresses, over IPv6 too.
# Only the proxy listens beyond loopback.
name: skep

x-service: &service
  restart: unless-stopped
  network_mode: host
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

services:
  skepd:
    <<: *service
    build: ..
    environment:
      SKEP_CONFIG: /etc/skep/skepd.ini
      SKEP_LISTEN: 127.0.0.1:7537
      SKEP_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=your.domain in deploy/.env}
      SKEP_HOSTS: ${DOMAIN}
    ulimits: { nofile: 65536 }
    volumes: ["data:/data", "./settings:/etc/skep:ro"]

  proxy:
    <<: *service
    image: nginx:stable-alpine
    entrypoint: [nginx, -e, stderr, -c, /etc/skep/nginx.conf]
    cap_add: [CHOWN, KILL, NET_BIND_SERVICE, SETGID, SETUID]
    ulimits: { nofile: 65536 }
    tmpfs: [/tmp]
    volumes: ["tls:/var/lib/skep-tls:ro", "./proxy:/etc/skep:ro"]

  certificate:
    <<: *service
    image: certbot/certbot:v5.7.0
    entrypoint: [/etc/skep/certificate.sh, /var/lib/skep-tls, "${DOMAIN}"]
    depends_on: [proxy]
    cap_add: [CHOWN]
    tmpfs: [/tmp]
    volumes: ["tls:/var/lib/skep-tls", "./proxy:/etc/skep:ro"]

  prometheus:
    <<: *service
    image: prom/prometheus:v3.6.0
    command:
      - --config.file=/etc/skep/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
      - --storage.tsdb.retention.size=1GB
      - --web.listen-address=127.0.0.1:9090
    volumes: ["prometheus:/prometheus", "./monitoring:/etc/skep:ro"]

  # Looks at the proxy and its certificate, which skepd knows nothing of.
  probe:
    <<: *service
    image: prom/blackbox-exporter:v0.27.0
    user: "65534"
    command: [--config.file=/etc/skep/probe.yml, "--web.listen-address=127.0.0.1:9115"]
    volumes: ["./monitoring:/etc/skep:ro"]

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.28.1
    command:
      - --config.file=/etc/skep/alertmanager.yml
      - --storage.path=/alertmanager
      - --web.listen-address=127.0.0.1:9093
      - --cluster.listen-address=
    volumes: ["alertmanager:/alertmanager", "./monitoring:/etc/skep:ro"]

  # It has no accounts: whoever can reach loopback can look, and nobody can edit.
  grafana:
    <<: *service
    image: grafana/grafana:12.2.0
    environment:
      GF_SERVER_HTTP_ADDR: 127.0.0.1
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/skep.json
    tmpfs: [/tmp]
    volumes: ["grafana:/var/lib/grafana", "./monitoring/grafana:/etc/grafana/provisioning:ro"]

volumes:
  data:
  tls:
  prometheus:
  alertmanager:
  grafana:
