module github.com/c5c3/c5c3/e2e

go 1.26.0
