// Pins the source that the lab builds provider-kubernetes from, with the dependencies that it names itself.
module github.com/c5c3/c5c3/e2e/upstream/provider-kubernetes

go 1.26.7

require github.com/crossplane-contrib/provider-kubernetes v1.3.1
