# Untested: this image has never been built. See docs/install.md.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /umpire ./cmd/umpire

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /umpire /umpire
# SQLite needs somewhere for its temporary files.
ENV TMPDIR=/games
USER 65532:65532
WORKDIR /games
ENTRYPOINT ["/umpire"]
CMD ["run"]
