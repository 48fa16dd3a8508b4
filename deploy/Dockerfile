# Unbuilt: this file has not been run through a Docker engine.
FROM node:26-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm pack --pack-destination /tmp

FROM node:26-slim
COPY --from=build /tmp/replywall-*.tgz /tmp/
RUN npm install --global /tmp/replywall-*.tgz && rm /tmp/replywall-*.tgz && install -d -o node /shop
USER node
WORKDIR /shop
EXPOSE 8080
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8080/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["replywall"]
CMD ["serve", "--config", "replywall.yaml", "--listen", "0.0.0.0:8080"]
