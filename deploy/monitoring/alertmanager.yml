route:
  receiver: operator
  group_by: [alertname]
  repeat_interval: 12h

# Alerts reach nobody until one of these is filled in.
receivers:
  - name: operator
    # webhook_configs:
    #   - url: https://hooks.example/skep
    # email_configs:
    #   - to: you@example.org
    #     from: skep@bees.example
    #     smarthost: mail.example.org:587
    #     auth_username: you@example.org
    #     auth_password: secret
