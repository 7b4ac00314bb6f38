package controller

import (
	"context"
	"net"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete

const (
	memcachedStep = "memcached"
	memcachedPort = 11211
	memcachedTag  = "1.6"

	mebibyte         = 1 << 20
	leastCacheMiB    = 16
	defaultCacheMiB  = 128
	cacheOverheadMiB = 32
)

// runMemcached gives each server a name of its own, since clients spread keys over a fixed list.
func (c *cloud) runMemcached(ctx context.Context, p *engine.Pass) error {
	spec := c.Spec.Infrastructure.Memcached
	if spec.SecretRef != nil {
		return c.findCache(ctx, p)
	}
	size := int64(defaultCacheMiB)
	if spec.Memory != nil {
		size = spec.Memory.Value() / mebibyte
	}
	if size < leastCacheMiB {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.infrastructure.memcached.memory is %s, and must be at least %dMi", spec.Memory, leastCacheMiB)
	}

	server := workload.Component{
		App: memcachedStep, Instance: c.Name, Name: memcachedStep, Namespace: c.Namespace,
		Image: spec.Image.WithDefaults(c.settings.Repository(memcachedStep), memcachedTag),
		Pods:  spec.Pods, Memory: strconv.FormatInt(size+cacheOverheadMiB, 10) + "Mi",
		Containers: []corev1.Container{workload.Checked("", workload.TCPCheck(memcachedPort),
			"memcached", "--memory-limit", strconv.FormatInt(size, 10), "--conn-limit", "8192")},
	}
	replicas := max(spec.Replicas, 1)
	for ordinal := range replicas {
		c.cache = append(c.cache, net.JoinHostPort(c.host(server.Member(ordinal)), strconv.Itoa(memcachedPort)))
	}
	if err := p.Apply(ctx, server.Headless(memcachedPort)); err != nil {
		return err
	}
	return steps.RollOutStatefulSet(ctx, p, server.StatefulSet(replicas))
}

func (c *cloud) findCache(ctx context.Context, p *engine.Pass) error {
	const field, key = "spec.infrastructure.memcached.secretRef", "servers"
	secret := c.Spec.Infrastructure.Memcached.SecretRef.Name
	data, err := steps.ReadCredential(ctx, p, field, secret, key)
	if err != nil {
		return err
	}
	for _, server := range splitList(data[key]) {
		host, port, err := net.SplitHostPort(server)
		if err != nil {
			host, port = server, ""
		}
		number, err := steps.Port(field, secret, map[string]string{key: port}, key, memcachedPort)
		if err := mostUrgent(steps.CheckHost(field, secret, key, host), err); err != nil {
			return err
		}
		c.cache = append(c.cache, net.JoinHostPort(host, strconv.Itoa(number)))
	}
	return nil
}
