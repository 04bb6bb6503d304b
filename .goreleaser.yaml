# "goreleaser release --snapshot --clean" builds everything into dist/.
version: 2
project_name: umpire

builds:
  - main: ./cmd/umpire
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: [LICENSE, README*, games.yaml, docs]

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The umpire authors
    license: MIT
    section: games
    description: |-
      moderator for play-by-post games
      Players mail their orders. At each deadline umpire applies the rules, mails
      each player their result, and writes the public post for the host to paste.
    dependencies: [adduser, ca-certificates]
    contents:
      - {src: .ci/packaging/umpire.service, dst: /lib/systemd/system/umpire.service}
      - {src: LICENSE, dst: /usr/share/doc/umpire/copyright}
      - {src: games.yaml, dst: /usr/share/doc/umpire/games.yaml}
      - {src: docs, dst: /usr/share/doc/umpire/docs, type: tree}
    scripts:
      postinstall: .ci/packaging/postinst
      preremove: .ci/packaging/prerm
      postremove: .ci/packaging/postrm

checksum:
  name_template: checksums.txt

# Remove this once the repository has a home to publish releases at.
release:
  disable: true
