// Package integration tests all the operators together, each under its chart's role, on lib-common's test cluster.
//
// The upstream operators, MariaDB, RabbitMQ, OVN and OpenStack are simulated here. Their CRDs are the real ones.
package integration
