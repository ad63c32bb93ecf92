# For the blackbox exporter. It dials loopback, which the certificate does not name, so it reads the
# expiry and verifies nothing.
modules:
  proxy:
    prober: http
    timeout: 5s
    http:
      preferred_ip_protocol: ip4
      fail_if_not_ssl: true
      tls_config:
        insecure_skip_verify: true
