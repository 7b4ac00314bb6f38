package controller

import (
	"context"
	_ "embed"
	"fmt"
	"net"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete

const (
	memcachedStep = "memcached"
	memcachedPort = 11211
	memcachedTag  = "1.6"
	// checkPort takes plain text, on the pod's loopback address only.
	checkPort                   = "11212"
	cacheSecret, cacheKeySecret = "cache", "cache-key"

	mebibyte         = 1 << 20
	leastCacheMiB    = 16
	defaultCacheMiB  = 128
	cacheOverheadMiB = 32
)

//go:embed memcached.sh
var memcachedCheck string

// publishCache holds a key of its own, since one that followed a password would change while pods roll, and leave stale entries.
func (c *cloud) publishCache(ctx context.Context, p *engine.Pass, tls map[string]string) error {
	key, err := c.generated(ctx, p, catalog.Keystone.Name, cacheKeySecret, "key")
	if err != nil {
		return err
	}
	data := map[string]string{"key": key}
	for _, name := range []string{steps.CAKey, corev1.TLSCertKey, corev1.TLSPrivateKeyKey} {
		if tls[name] != "" {
			data[name] = tls[name]
		}
	}
	return c.publish(ctx, p, cacheSecret, data)
}

// secureMemcached takes only clients with a certificate, since it has no other login.
func (c *cloud) secureMemcached(ctx context.Context, p *engine.Pass, server *workload.Component) error {
	const options = "ssl_chain_cert=%[1]s/tls.crt,ssl_key=%[1]s/tls.key,ssl_ca_cert=%[1]s/ca.crt,ssl_verify_mode=2"
	// Naming one address to listen on drops the default, and the pod's own are known only by its name.
	command := slices.Concat([]string{"bash", "-c", `exec "$@" --listen "$HOSTNAME"`, "-"}, server.Containers[0].Command,
		[]string{"--enable-ssl", "--extended", fmt.Sprintf(options, workload.TLSDir), "--listen", "notls:127.0.0.1:" + checkPort})
	server.Containers[0] = workload.Checked("", workload.CommandCheck("bash", workload.FilesDir+"/check.sh", checkPort), command...)
	server.Mounts = append(server.Mounts, workload.SecretMount("tls", workload.TLSDir, c.tlsSecret(memcachedStep)))
	return steps.MountFiles(ctx, p, server, workload.FilesDir, map[string]string{"check.sh": memcachedCheck})
}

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
	if c.usesTLS() {
		if err := c.secureMemcached(ctx, p, &server); err != nil {
			return err
		}
	}
	if err := c.publishCache(ctx, p, c.certificates[cacheClientLeaf].Data()); err != nil {
		return err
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
		if err := engine.MostUrgent(steps.CheckHost(field, secret, key, host), err); err != nil {
			return err
		}
		c.cache = append(c.cache, net.JoinHostPort(host, strconv.Itoa(number)))
	}
	return c.publishCache(ctx, p, data)
}
