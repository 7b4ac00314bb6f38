package admin

import (
	"testing"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/endpoints"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnotherRegionsEndpointIsNeverTaken(t *testing.T) {
	const url = "https://nova.example/v2.1"
	listing := Listing{Elsewhere: []endpoints.Endpoint{{ID: "theirs", Region: "east", Availability: gophercloud.AvailabilityPublic, URL: url}}}

	_, err := listing.Endpoint("public", url)
	require.ErrorAs(t, err, new(*Refusal))
	require.ErrorContains(t, err, `the endpoint theirs, of the region "east"`)

	for availability, address := range map[string]string{"internal": url, "public": url + "/other"} {
		id, err := listing.Endpoint(availability, address)
		require.NoError(t, err)
		assert.Empty(t, id)
	}

	listing.Endpoints = map[string]string{"public": "ours"}
	id, err := listing.Endpoint("public", url)
	require.NoError(t, err)
	assert.Equal(t, "ours", id)
}
