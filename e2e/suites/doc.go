// Package suites tests real clouds. Its tests have the build tag e2e, and run
// inside the lab through `make e2e SUITE=name`.
//
// The suite "name" is the function TestName in name_suite_test.go.
package suites
