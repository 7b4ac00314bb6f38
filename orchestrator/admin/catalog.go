package admin

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/endpoints"
	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/services"
)

// Listing is what the catalog has of one type of service.
type Listing struct {
	ServiceID string
	// Endpoints maps interfaces to the IDs of their endpoints in the cloud's region.
	Endpoints map[string]string
	// Elsewhere has the service's endpoints in other regions, or in none.
	Elsewhere []endpoints.Endpoint
}

// Endpoint returns the ID of an interface's endpoint, if it has one. Otherwise it refuses an address that another region has,
// since K-ORC would take that endpoint for its own.
func (l Listing) Endpoint(availability, url string) (string, error) {
	for _, other := range l.Elsewhere {
		if l.Endpoints[availability] == "" && string(other.Availability) == availability && other.URL == url {
			return "", &Refusal{fmt.Sprintf("the endpoint %s, of the region %q, has the address %s already", other.ID, other.Region, url)}
		}
	}
	return l.Endpoints[availability], nil
}

func (c cloud) SetRegion(ctx context.Context, endpointID, region string) error {
	body := map[string]any{"endpoint": map[string]string{"region_id": region}}
	ok := &gophercloud.RequestOpts{OkCodes: []int{http.StatusOK}}
	return explain(closed(c.identity.Patch(ctx, c.identity.ServiceURL("endpoints", endpointID), body, nil, ok)))
}

func (c cloud) endpointsOf(ctx context.Context, serviceID string) ([]endpoints.Endpoint, error) {
	pages, err := endpoints.List(c.identity, endpoints.ListOpts{ServiceID: serviceID}).AllPages(ctx)
	if err != nil {
		return nil, explain(err)
	}
	return endpoints.ExtractEndpoints(pages)
}

func (c cloud) Find(ctx context.Context, serviceType string) (Listing, error) {
	listing := Listing{Endpoints: map[string]string{}}
	pages, err := services.List(c.identity, services.ListOpts{ServiceType: serviceType}).AllPages(ctx)
	if err != nil {
		return listing, explain(err)
	}
	found, err := services.ExtractServices(pages)
	for _, service := range found {
		listed, err := c.endpointsOf(ctx, service.ID)
		if err != nil {
			return listing, err
		}
		own := Listing{ServiceID: service.ID, Endpoints: map[string]string{}}
		for _, endpoint := range listed {
			if endpoint.Region == c.region {
				own.Endpoints[string(endpoint.Availability)] = endpoint.ID
			} else {
				own.Elsewhere = append(own.Elsewhere, endpoint)
			}
		}
		// A disabled one counts too, since K-ORC would adopt and enable it.
		if listing.ServiceID == "" || (service.Enabled && len(listing.Endpoints) == 0) {
			listing = own
		}
	}
	return listing, err
}

func (c cloud) JoinRegion(ctx context.Context, url string) error {
	listing, err := c.Find(ctx, "identity")
	if err == nil && listing.ServiceID == "" {
		return &Refusal{"its catalog has no service of the type identity"}
	}
	for _, availability := range []gophercloud.Availability{gophercloud.AvailabilityPublic, gophercloud.AvailabilityInternal} {
		if err == nil && listing.Endpoints[string(availability)] == "" {
			// Keystone creates a region that is named this way.
			err = explain(endpoints.Create(ctx, c.identity, endpoints.CreateOpts{
				Availability: availability, Name: "keystone", Region: c.region, URL: url, ServiceID: listing.ServiceID,
			}).Err)
		}
	}
	return err
}

func (c cloud) RemoveTwins(ctx context.Context, endpointID string) error {
	own, err := endpoints.Get(ctx, c.identity, endpointID).Extract()
	if err != nil {
		return explain(err)
	}
	listed, err := c.endpointsOf(ctx, own.ServiceID)
	for _, other := range listed {
		if other.ID != own.ID && other.Region == own.Region && other.Availability == own.Availability {
			err = errors.Join(err, explain(endpoints.Delete(ctx, c.identity, other.ID).Err))
		}
	}
	return err
}
