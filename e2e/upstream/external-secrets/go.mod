// Pins the source that the lab builds External Secrets from, with the dependencies that it names itself.
module github.com/c5c3/c5c3/e2e/upstream/external-secrets

go 1.26.0

require github.com/external-secrets/external-secrets v0.16.2
