ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY deploy/setup.sh deploy/packages.txt deploy/
RUN deploy/setup.sh server node
COPY . .
RUN cmake --preset release -DSKEP_TESTS=OFF -DSKEP_SDL=OFF \
    && cmake --build --preset release \
    && cmake --install build --prefix /out --strip

FROM ${BASE}
COPY deploy/setup.sh deploy/packages.txt /tmp/skep/deploy/
RUN /tmp/skep/deploy/setup.sh image \
    && rm -rf /tmp/skep /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 7537 --user-group --no-log-init --home-dir /data --shell /usr/sbin/nologin skep \
    && install -d -o skep -g skep /data
COPY --from=build /out/ /usr/local/

USER 7537:7537
ENV SKEP_LISTEN=0.0.0.0:7537 SKEP_DATA=/data
VOLUME /data
EXPOSE 7537
HEALTHCHECK --timeout=5s CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${SKEP_LISTEN##*:} && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["skepd"]
