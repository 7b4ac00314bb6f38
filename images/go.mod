module github.com/c5c3/c5c3/images

go 1.26.0
