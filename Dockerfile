# Run `make deb` first. test/production/package runs these same steps in a bare Debian 12.
FROM postgres:15-bookworm
COPY build/release/*.deb /tmp/packages/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/packages/*.deb && rm -rf /tmp/packages /var/lib/apt/lists/*
CMD ["postgres", "-c", "shared_preload_libraries=face_gaussian"]
