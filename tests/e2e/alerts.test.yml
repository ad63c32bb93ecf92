# For `promtool test rules`. Most cases have two servers, of which only `bad` should fire.
rule_files: [../../deploy/monitoring/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a server that stops is noticed, and a short restart is not
    interval: 1m
    input_series:
      - { series: 'up{job="skep",instance="good"}', values: 1 0 1x60 }
      - { series: 'up{job="skep",instance="bad"}', values: 1 0x60 }
    alert_rule_test:
      - { alertname: SkepDown, eval_time: 2m, exp_alerts: [] }
      - alertname: SkepDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, job: skep, instance: bad }
            exp_annotations:
              summary: skepd does not answer.

  - name: so is one that is not scraped at all
    interval: 1m
    input_series:
      - { series: 'up{job="other"}', values: 1x60 }
    alert_rule_test:
      - alertname: SkepDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, job: skep }
            exp_annotations:
              summary: skepd does not answer.

  - name: the proxy fails its probe, or the probe is gone
    interval: 1m
    input_series:
      - { series: 'probe_success{job="skep-proxy",instance="good"}', values: 1x60 }
      - { series: 'probe_success{job="skep-proxy",instance="bad"}', values: 0x60 }
      - { series: 'up{job="skep-proxy",instance="gone"}', values: 0x60 }
    alert_rule_test:
      - { alertname: SkepProxyDown, eval_time: 4m, exp_alerts: [] }
      - alertname: SkepProxyDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, job: skep-proxy, instance: bad }
            exp_annotations:
              summary: skepd cannot be reached through the proxy, or the probe is down.
          - exp_labels: { severity: critical, job: skep-proxy, instance: gone }
            exp_annotations:
              summary: skepd cannot be reached through the proxy, or the probe is down.

  - name: a node that lapses or stays away is noticed, and a rolling restart is not
    interval: 1m
    input_series:
      - { series: 'skep_lease_lapses_total{instance="good"}', values: 0x60 }
      - { series: 'skep_lease_lapses_total{instance="bad"}', values: 0x15 1x45 }
      - { series: 'skep_nodes{job="good"}', values: 3 2 3 2 3 2 3x54 }
      - { series: 'skep_nodes{job="bad"}', values: 3 2x59 }
    alert_rule_test:
      - alertname: SkepLeaseLost
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: A node was out of touch for so long that it lost its matches.
      - alertname: SkepNodesFewer
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, job: bad }
            exp_annotations:
              summary: A node has gone, and has not come back.

  - name: one restart is an upgrade, and many are a fault
    interval: 1m
    input_series:
      - { series: 'skep_start_timestamp_seconds{instance="good"}', values: 0 60x60 }
      - { series: 'skep_start_timestamp_seconds{instance="bad"}', values: 0+60x60 }
    alert_rule_test:
      - alertname: SkepRestarting
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: skepd keeps restarting.

  - name: a store failure fires at once, and clears
    interval: 1m
    input_series:
      - { series: 'skep_store_failures_total{instance="good"}', values: 7x60 }
      - { series: 'skep_store_failures_total{instance="bad"}', values: 0 0 1x60 }
    alert_rule_test:
      - alertname: SkepStoreFailing
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: critical, instance: bad }
            exp_annotations:
              summary: The database is failing, and commands are refused.
      - { alertname: SkepStoreFailing, eval_time: 10m, exp_alerts: [] }

  - name: a disk runs low
    interval: 1m
    input_series:
      - { series: 'skep_disk_free_bytes{instance="good"}', values: 11e9x60 }
      - { series: 'skep_disk_free_bytes{instance="bad"}', values: 9e9x60 }
      - { series: 'skep_disk_size_bytes{instance="good"}', values: 100e9x60 }
      - { series: 'skep_disk_size_bytes{instance="bad"}', values: 100e9x60 }
    alert_rule_test:
      - alertname: SkepDiskLow
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Less than a tenth of the data disk is free.
      - { alertname: SkepDiskFull, eval_time: 11m, exp_alerts: [] }

  - name: a disk is nearly full
    interval: 1m
    input_series:
      - { series: 'skep_disk_free_bytes{instance="good"}', values: 300e6x60 }
      - { series: 'skep_disk_free_bytes{instance="bad"}', values: 200e6x60 }
    alert_rule_test:
      - alertname: SkepDiskFull
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, instance: bad }
            exp_annotations:
              summary: Less than 256 MiB of the data disk is free.

  - name: a backup is overdue, which one that is turned off never is
    interval: 1m
    input_series:
      - {
          series: 'skep_backup_last_timestamp_seconds{instance="good"}',
          values: 0x59 3600x59 7200x59,
        }
      - { series: 'skep_backup_last_timestamp_seconds{instance="bad"}', values: 0x180 }
      - { series: 'skep_backup_interval_seconds{instance="good"}', values: 3600x180 }
      - { series: 'skep_backup_interval_seconds{instance="bad"}', values: 3600x180 }
      - { series: 'skep_backup_last_timestamp_seconds{instance="off"}', values: 0x180 }
      - { series: 'skep_backup_interval_seconds{instance="off"}', values: 0x180 }
    alert_rule_test:
      - { alertname: SkepBackupOld, eval_time: 115m, exp_alerts: [] }
      - alertname: SkepBackupOld
        eval_time: 125m
        exp_alerts:
          - exp_labels: { severity: critical, instance: bad }
            exp_annotations:
              summary: The last backup is overdue, or there has been none.
      - alertname: SkepBackupsOff
        eval_time: 61m
        exp_alerts:
          - exp_labels: { severity: warning, instance: "off" }
            exp_annotations:
              summary: Scheduled backups are off.

  - name: a backup fails
    interval: 1m
    input_series:
      - { series: 'skep_backup_failures_total{instance="good"}', values: 2x60 }
      - { series: 'skep_backup_failures_total{instance="bad"}', values: 0 0 1x60 }
    alert_rule_test:
      - alertname: SkepBackupFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: A scheduled backup failed.
      - { alertname: SkepBackupFailing, eval_time: 40m, exp_alerts: [] }

  - name: 2% of commands are slow, and 0.5% are not enough
    interval: 1m
    input_series:
      - { series: 'skep_command_seconds_bucket{instance="good",le="0.5"}', values: 0+995x60 }
      - { series: 'skep_command_seconds_bucket{instance="good",le="1"}', values: 0+1000x60 }
      - { series: 'skep_command_seconds_bucket{instance="good",le="+Inf"}', values: 0+1000x60 }
      - { series: 'skep_command_seconds_bucket{instance="bad",le="0.5"}', values: 0+980x60 }
      - { series: 'skep_command_seconds_bucket{instance="bad",le="1"}', values: 0+1000x60 }
      - { series: 'skep_command_seconds_bucket{instance="bad",le="+Inf"}', values: 0+1000x60 }
    alert_rule_test:
      - { alertname: SkepCommandsSlow, eval_time: 9m, exp_alerts: [] }
      - alertname: SkepCommandsSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: One command in a hundred takes over 0.5 s.

  - name: commits are slow
    interval: 1m
    input_series:
      - { series: 'skep_commit_seconds_bucket{instance="good",le="0.25"}', values: 0+995x60 }
      - { series: 'skep_commit_seconds_bucket{instance="good",le="0.5"}', values: 0+1000x60 }
      - { series: 'skep_commit_seconds_bucket{instance="good",le="+Inf"}', values: 0+1000x60 }
      - { series: 'skep_commit_seconds_bucket{instance="bad",le="0.25"}', values: 0+980x60 }
      - { series: 'skep_commit_seconds_bucket{instance="bad",le="0.5"}', values: 0+1000x60 }
      - { series: 'skep_commit_seconds_bucket{instance="bad",le="+Inf"}', values: 0+1000x60 }
    alert_rule_test:
      - alertname: SkepCommitsSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: One commit in a hundred takes over 0.25 s.

  - name: the loop lags
    interval: 1m
    input_series:
      - { series: 'skep_loop_lag_seconds_bucket{instance="good",le="0.1"}', values: 0+995x60 }
      - { series: 'skep_loop_lag_seconds_bucket{instance="good",le="0.25"}', values: 0+1000x60 }
      - { series: 'skep_loop_lag_seconds_bucket{instance="good",le="+Inf"}', values: 0+1000x60 }
      - { series: 'skep_loop_lag_seconds_bucket{instance="bad",le="0.1"}', values: 0+980x60 }
      - { series: 'skep_loop_lag_seconds_bucket{instance="bad",le="0.25"}', values: 0+1000x60 }
      - { series: 'skep_loop_lag_seconds_bucket{instance="bad",le="+Inf"}', values: 0+1000x60 }
    alert_rule_test:
      - alertname: SkepLoopLagging
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: The event loop runs over 0.1 s late.

  - name: queues stay long, and a burst does not count
    interval: 1m
    input_series:
      - { series: 'skep_store_queue_length{instance="good"}', values: 0x10 900 0x60 }
      - { series: 'skep_store_queue_length{instance="bad"}', values: 300x60 }
      - { series: 'skep_verify_queue_length{instance="good"}', values: 0x10 32 0x60 }
      - { series: 'skep_verify_queue_length{instance="bad"}', values: 30x60 }
      - { series: 'skep_replay_queue_length{instance="good"}', values: 0x10 256 0x60 }
      - { series: 'skep_replay_queue_length{instance="bad"}', values: 200x60 }
    alert_rule_test:
      - alertname: SkepStoreQueueLong
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Calls are piling up at the database.
      - alertname: SkepVerifyQueueLong
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: The queue of runs to verify is nearly full for uploads.
      - alertname: SkepReplayQueueLong
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Replays and ghosts are piling up.

  - name: connections near their limit
    interval: 1m
    input_series:
      - { series: 'skep_connections{instance="good"}', values: 700x60 }
      - { series: 'skep_connections{instance="bad"}', values: 900x60 }
      - { series: 'skep_connections_limit{instance="good"}', values: 1000x60 }
      - { series: 'skep_connections_limit{instance="bad"}', values: 1000x60 }
    alert_rule_test:
      - alertname: SkepConnectionsHigh
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, instance: bad }
            exp_annotations:
              summary: Over four fifths of the connections are in use.

  - name: a certificate has 9 days left and not 11, in skepd or in the proxy
    interval: 1m
    input_series:
      - { series: 'skep_certificate_expiry_timestamp_seconds{instance="good"}', values: 950400x60 }
      - { series: 'skep_certificate_expiry_timestamp_seconds{instance="bad"}', values: 777600x60 }
      - {
          series: 'probe_ssl_earliest_cert_expiry{job="skep-proxy",instance="good"}',
          values: 950400x60,
        }
      - {
          series: 'probe_ssl_earliest_cert_expiry{job="skep-proxy",instance="bad"}',
          values: 777600x60,
        }
    alert_rule_test:
      - alertname: SkepCertificateExpiring
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical, instance: bad }
            exp_annotations:
              summary: The certificate expires within 10 days.
          - exp_labels: { severity: critical, job: skep-proxy, instance: bad }
            exp_annotations:
              summary: The certificate expires within 10 days.
