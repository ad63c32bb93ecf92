ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY deploy/setup.sh deploy/packages.txt deploy/
RUN deploy/setup.sh server node
COPY . .
RUN cmake --preset release -DSKEP_TESTS=OFF -DSKEP_SDL=OFF \
    && cmake --build --preset release \
    && cmake --install build --prefix /out --component programs --strip

FROM ${BASE}
COPY deploy/setup.sh deploy/packages.txt /tmp/skep/deploy/
# A new volume takes the mode of /data, which lets any --user write there. What skepd makes in it
# is for its owner alone.
RUN /tmp/skep/deploy/setup.sh image \
    && rm -rf /tmp/skep /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 7537 --user-group --no-log-init --home-dir /data --shell /usr/sbin/nologin skep \
    && install -d -o skep -g skep -m 1777 /data
COPY --from=build /out/ /usr/local/

ARG REVISION=unknown
LABEL org.opencontainers.image.title="Skep" \
      org.opencontainers.image.description="An authoritative server for a bee colony game" \
      org.opencontainers.image.version="0.1.0" \
      org.opencontainers.image.revision="${REVISION}" \
      org.opencontainers.image.licenses="MIT"

USER 7537:7537
# With a read-only root, the volume is the only place for SQLite's temporary files.
ENV SKEP_LISTEN=0.0.0.0:7537 SKEP_DATA=/data SKEP_BACKUP_HOURS=24 SQLITE_TMPDIR=/data
VOLUME /data
EXPOSE 7537
HEALTHCHECK --timeout=5s --start-period=60s CMD ["skepd", "health"]
ENTRYPOINT ["skepd"]
