#!/bin/sh
# Gets a domain's certificate from Let's Encrypt, whose terms it accepts, and renews it for as long
# as it runs. nginx.conf serves FOLDER/challenges, and reads the key and chain from FOLDER/site.pem.
#
#     certificate.sh FOLDER DOMAIN [CERTBOT OPTIONS]
set -eu

if [ $# -lt 2 ]; then
    echo "Usage: certificate.sh FOLDER DOMAIN [CERTBOT OPTIONS]" >&2
    exit 2
fi
folder=$1 domain=$2
shift 2

obtain() {
    certbot certonly --non-interactive --agree-tos --register-unsafely-without-email \
        --keep-until-expiring --cert-name site --domain "$domain" \
        --webroot --webroot-path "$folder/challenges" --max-log-backups 10 \
        --config-dir "$folder/certbot" --work-dir "$folder/work" --logs-dir "$folder/logs" "$@"
}

# One file and one rename, so that no handshake sees a key with another's certificate.
publish() (
    umask 077
    live=$folder/certbot/live/site
    rm -f "$folder/site.new"
    cat "$live/privkey.pem" "$live/fullchain.pem" >"$folder/site.new"
    [ "$(id -u)" != 0 ] || chown nobody "$folder/site.new"
    mv -f "$folder/site.new" "$folder/site.pem"
)

# A shell acts on a signal between commands. A long sleep in the background, killed from the trap,
# is left running when the signal comes just as it starts.
rest() {
    for _ in $(seq "$1"); do
        sleep 1
    done
}

umask 022
mkdir -p "$folder/challenges"
trap 'exit 0' INT TERM
while :; do
    if obtain "$@"; then
        publish
        echo "certificate: $domain has its certificate. The next check is in 12 hours."
        rest 43200
    else
        # Let's Encrypt allows a name five failures an hour.
        echo "certificate: That failed. Does $domain lead to port 80 here? The next try is in 15 minutes."
        rest 900
    fi
done
