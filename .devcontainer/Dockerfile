# cortado for students on macOS and Windows. It generates x86-64 code, so an Arm machine emulates.
FROM --platform=linux/amd64 debian:12 AS build
COPY . /source
RUN /source/dev package

FROM --platform=linux/amd64 debian:12
COPY --from=build /source/build/cortado_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/cortado_*.deb libdw1 g++ less nano \
    && rm -rf /tmp/cortado_*.deb /var/lib/apt/lists/* \
    && useradd --create-home --shell /bin/bash student
ENV LANG=C.UTF-8
USER student
WORKDIR /home/student
