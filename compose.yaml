services:
  klondike:
    build: .
    env_file: .env
    # These win over .env: the database must be on the volume, and the health check needs the port.
    environment:
      KLONDIKE_DB: /data/klondike.db
      KLONDIKE_MONITOR_PORT: "9108"
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:9108/health", timeout=5)
      interval: 30s
      start_period: 1m
    logging:
      driver: local

volumes:
  data:
