# docs/deploying.md says what to do about each.
groups:
  - name: skep
    rules:
      - alert: SkepDown
        expr: up{job="skep"} == 0 or absent(up{job="skep"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: skepd does not answer.

      - alert: SkepProxyDown
        expr: probe_success{job="skep-proxy"} == 0 or up{job="skep-proxy"} == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: skepd cannot be reached through the proxy, or the probe is down.

      - alert: SkepRestarting
        expr: changes(skep_start_timestamp_seconds[30m]) > 3
        labels: { severity: warning }
        annotations:
          summary: skepd keeps restarting.

      - alert: SkepStoreFailing
        expr: increase(skep_store_failures_total[5m]) > 0
        labels: { severity: critical }
        annotations:
          summary: The database is failing, and commands are refused.

      - alert: SkepLeaseLost
        expr: increase(skep_lease_lapses_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A node was out of touch for so long that it lost its matches.

      - alert: SkepNodesFewer
        expr: max by (job) (skep_nodes) < max by (job) (max_over_time(skep_nodes[6h]))
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A node has gone, and has not come back.

      - alert: SkepDiskLow
        expr: skep_disk_free_bytes / skep_disk_size_bytes < 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Less than a tenth of the data disk is free.

      - alert: SkepDiskFull
        expr: skep_disk_free_bytes < 256 * 1024 * 1024
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Less than 256 MiB of the data disk is free.

      - alert: SkepBackupOld
        expr: >-
          time() - skep_backup_last_timestamp_seconds > 1.5 * skep_backup_interval_seconds
          and skep_backup_interval_seconds > 0
        for: 30m
        labels: { severity: critical }
        annotations:
          summary: The last backup is overdue, or there has been none.

      - alert: SkepBackupFailing
        expr: increase(skep_backup_failures_total[30m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A scheduled backup failed.

      - alert: SkepBackupsOff
        expr: skep_backup_interval_seconds == 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: Scheduled backups are off.

      - alert: SkepCommandsSlow
        expr: histogram_quantile(0.99, rate(skep_command_seconds_bucket[5m])) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One command in a hundred takes over 0.5 s.

      - alert: SkepCommitsSlow
        expr: histogram_quantile(0.99, rate(skep_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One commit in a hundred takes over 0.25 s.

      - alert: SkepLoopLagging
        expr: histogram_quantile(0.99, rate(skep_loop_lag_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The event loop runs over 0.1 s late.

      - alert: SkepStoreQueueLong
        expr: avg_over_time(skep_store_queue_length[5m]) > 256
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Calls are piling up at the database.

      - alert: SkepVerifyQueueLong
        expr: avg_over_time(skep_verify_queue_length[5m]) > 24
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The queue of runs to verify is nearly full for uploads.

      - alert: SkepReplayQueueLong
        expr: avg_over_time(skep_replay_queue_length[5m]) > 128
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Replays and ghosts are piling up.

      - alert: SkepConnectionsHigh
        expr: skep_connections / skep_connections_limit > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over four fifths of the connections are in use.

      - alert: SkepCertificateExpiring
        expr: >-
          skep_certificate_expiry_timestamp_seconds - time() < 10 * 86400
          or probe_ssl_earliest_cert_expiry{job="skep-proxy"} - time() < 10 * 86400
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: The certificate expires within 10 days.
