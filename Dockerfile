FROM rust:1.95-slim-bookworm AS build
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
ARG TARGETARCH
WORKDIR /build
COPY . .

# The caches keep the dependencies compiled. Cargo goes by file times, which COPY preserves, so without
# the touch an older checkout would get a newer one's binary.
# No target-cpu flag: the program chooses its vector instructions when it starts.
RUN --mount=type=cache,id=othello-registry,target=/usr/local/cargo/registry,sharing=locked \
    --mount=type=cache,id=othello-target-${TARGETARCH},target=/build/target,sharing=locked \
    touch src/lib.rs src/main.rs \
    && cargo build --release --locked --bin othello \
    && install -D target/release/othello /image/usr/local/bin/othello

# The loader and the C libraries have other paths on each architecture, so ask which they are.
RUN ldd /image/usr/local/bin/othello | grep -o '/[^ ]*' | xargs cp --parents --target-directory=/image

FROM scratch
COPY --from=build /image /
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
# No port here, so that a host's PORT applies, or else 8080.
ENV OTHELLO_LISTEN=0.0.0.0
# As long as any other request may take. Without it, one batch could hold the threads for months.
ENV OTHELLO_MAX_BATCH_MS=60000
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/local/bin/othello", "healthcheck"]
ENTRYPOINT ["/usr/local/bin/othello"]
CMD ["serve"]
