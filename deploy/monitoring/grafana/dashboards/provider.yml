apiVersion: 1
providers:
  - name: skep
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
