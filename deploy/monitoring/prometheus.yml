global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

# The rules know these jobs by name.
scrape_configs:
  - job_name: skep
    static_configs:
      - targets: ["127.0.0.1:7538"]

  - job_name: skep-proxy
    metrics_path: /probe
    params:
      module: [proxy]
      target: ["https://127.0.0.1/healthz"]
    static_configs:
      - targets: ["127.0.0.1:9115"]
