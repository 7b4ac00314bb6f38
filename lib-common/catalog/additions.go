package catalog

// Addition is an item that a list in one service's spec has while another service is enabled.
type Addition struct {
	With, To string
	// Field is the list's path. Its items have names, so those of an overlay join them.
	Field, Name string
}

// Additions are what services need of each other, beside notifications and metrics.
var Additions = []Addition{
	{"blazar", "nova", "scheduler.filters", "nova.scheduler.filters.affinity_filter.SameHostFilter"},
	{"blazar", "nova", "scheduler.filters", "lease_filter.LeaseFilter"},
	{"cinder", "vitrage", "datasources", "cinder.volume"},
	{"heat", "vitrage", "datasources", "heat.stack"},
	{"aodh", "vitrage", "datasources", "aodh"},
	{"trove", "vitrage", "datasources", "trove.instance"},
}
