# With package.yaml the image is a Crossplane package too.
tag: v0.1.0
goPackage: orchestrator/function/cmd
files:
  /package.yaml: ../../orchestrator/function/package.yaml
