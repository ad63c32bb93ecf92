#!/bin/sh
# A --deploy-hook for certbot. It copies a new certificate to where the service can read it, and
# has a running skepd take it up.
set -eu

install -d -g skep -m 750 /etc/skep/tls
install -g skep -m 640 "$RENEWED_LINEAGE/fullchain.pem" "$RENEWED_LINEAGE/privkey.pem" /etc/skep/tls/
if systemctl --quiet is-active skepd; then
    systemctl reload skepd
fi
