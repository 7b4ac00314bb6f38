package steps

import (
	"cmp"
	"context"
	"strconv"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// Valkey is a server with its password. With a PrimaryName, it is a Sentinel that knows the server.
type Valkey struct {
	Host                      string
	Port                      int
	Password, PrimaryName, CA string
}

// ReadValkey reads a coordination Secret: host, port, password, primaryName and ca.crt.
func ReadValkey(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName) (Valkey, error) {
	data, err := ReadCredential(ctx, p, field, name, "host", "password")
	if err != nil {
		return Valkey{}, err
	}
	port := 6379
	if data["primaryName"] != "" {
		port = 26379
	}
	port, err = Port(field, name, data, "port", port)
	return Valkey{data["host"], port, data["password"], data["primaryName"], data[CAKey]}, cmp.Or(CheckHost(field, name, "host", data["host"]), err)
}

// Data is the server as a coordination Secret holds it.
func (v Valkey) Data() map[string]string {
	return WithCA(map[string]string{"host": v.Host, "port": strconv.Itoa(v.Port), "password": v.Password, "primaryName": v.PrimaryName}, v.CA)
}
