# This image has not been built by the project's tests. It installs what `make deb` makes, which they do build.
FROM postgres:15-bookworm AS build
COPY . /source
RUN apt-get update && apt-get install -y --no-install-recommends make && make -C /source deb

FROM postgres:15-bookworm
COPY --from=build /source/build/release/*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/*.deb && rm -rf /tmp/*.deb /var/lib/apt/lists/*
CMD ["postgres", "-c", "shared_preload_libraries=face_gaussian"]
