# Discord's SDK, which only the Activity's page loads.
FROM node:22-slim AS sdk
WORKDIR /sdk
COPY package.json .
RUN npm install --omit=dev --ignore-scripts --no-package-lock

FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/klondike \
    && /opt/klondike/bin/pip install --no-cache-dir -c constraints.txt ".[fast]"

FROM python:3.13-slim
# With FriBiDi, Pillow joins the letters of Devanagari and Arabic names.
RUN apt-get update && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home klondike \
    && install -d -o klondike -g klondike -m 0700 /data
COPY --from=build /opt/klondike /opt/klondike
COPY --from=sdk /sdk/node_modules/@discord /opt/klondike/node_modules/@discord
# An upgrade's temporary files go on the volume, since /tmp is in memory.
ENV PATH=/opt/klondike/bin:$PATH \
    KLONDIKE_DB=/data/klondike.db \
    NUMBA_CACHE_DIR=/data/cache \
    SQLITE_TMPDIR=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["klondike"]
CMD ["run"]
