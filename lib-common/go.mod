module github.com/c5c3/c5c3/lib-common

go 1.26.0
