ARG BASE_IMAGE=node:24-slim

# All that it ships is JavaScript, so one build serves every architecture, without emulation.
FROM --platform=$BUILDPLATFORM $BASE_IMAGE AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY bundle.js ./
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM $BASE_IMAGE
ENV NODE_ENV=production
# Or glibc gives each of Node's threads a heap of its own, and keeps what they free.
ENV MALLOC_ARENA_MAX=2
WORKDIR /app
COPY LICENSE package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# By number, so that the kubelet can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8443 8080
# Node 24 would let the young generation grow to 128 MB. Reviews are as fast with twice 8 MB.
ENTRYPOINT ["node", "--max-semi-space-size=8", "/app/dist/main.js"]
CMD ["serve"]
