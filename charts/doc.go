// Package charts holds the tests of the Helm charts in this directory.
package charts
