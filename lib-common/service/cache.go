package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const defaultCacheBackend = "dogpile.cache.pymemcache"

//go:embed isolated_cache.py
var isolatedCache string

func (plan *Plan) usesOsloCache() bool {
	return plan.Service.Caches && len(plan.Spec.Cache.Servers) > 0
}

func (plan *Plan) readCache(ctx context.Context, p *engine.Pass) (err error) {
	cache := plan.Spec.Cache
	if cache.Backend != "" && !plan.Service.Caches {
		p.Ignore("spec.cache.backend", plan.Service.Kind+" caches tokens only, and has no choice of back end for them")
	}
	if cache.SecretRef == nil {
		return nil
	}
	const field = "spec.cache.secretRef"
	if plan.Inputs.cache, err = steps.ReadCredential(ctx, p, field, cache.SecretRef.Name); err != nil {
		return err
	}
	if plan.Service.Caches && cmp.Or(cache.Backend, defaultCacheBackend) != defaultCacheBackend {
		return steps.RefuseCA(field, cache.SecretRef.Name, plan.Inputs.cache, "only the back end "+defaultCacheBackend+" can use it")
	}
	if plan.Inputs.cache[corev1.TLSCertKey] != "" {
		_, err = steps.CheckCertificate(p, fmt.Sprintf("Secret %s, named by %s,", cache.SecretRef.Name, field), plan.Inputs.cache)
	}
	return err
}

// configureCache keeps the service's entries apart from other clouds', since a cached token is trusted without a check.
// Without a key of its own, what tells clouds apart is their database and its password.
func (plan *Plan) configureCache(conf osloconf.File, files map[string]string) {
	cache, secret := plan.Spec.Cache, plan.Inputs.cache
	if len(cache.Servers) == 0 {
		return
	}
	key := plan.cacheKey()
	// keystonemiddleware 10.9 has no TLS for Memcached, so each process then keeps the tokens itself.
	if plan.Keystone != nil && secret[steps.CAKey] == "" {
		conf.Set(authSection, osloconf.Options{
			"memcached_servers": osloconf.ListOf(cache.Servers), "memcache_security_strategy": "MAC", "memcache_secret_key": key,
		})
	}
	if !plan.usesOsloCache() {
		return
	}
	conf.Set("cache", osloconf.Options{
		"enabled": true, "backend": cmp.Or(cache.Backend, defaultCacheBackend), "memcache_servers": osloconf.ListOf(cache.Servers),
		"proxies": "isolated_cache.Proxy",
	})
	files["isolated_cache.py"], files["isolated_cache.prefix"] = isolatedCache, plan.CachePrefix()
	conf.Set("cache", plan.CacheTLS())
	if secret[corev1.TLSCertKey] != "" {
		files["cache.crt"], files["cache.key"] = secret[corev1.TLSCertKey], secret[corev1.TLSPrivateKeyKey]
	}
}

func (plan *Plan) cacheKey() string {
	own := plan.databaseIdentity()
	if !plan.hasDatabase() {
		own = plan.Resource.GetNamespace() + "/" + plan.Resource.GetName()
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(own+cmp.Or(plan.Inputs.cache["key"], plan.Inputs.Database.Password))))
}

// CachePrefix starts the service's keys in Memcached.
func (plan *Plan) CachePrefix() string { return engine.Digest(plan.cacheKey()) }

// CacheTLS holds oslo.cache's options for TLS, which Swift has too.
func (plan *Plan) CacheTLS() osloconf.Options {
	options := osloconf.Options{}
	if ca := plan.Inputs.cache[steps.CAKey]; ca != "" {
		options["tls_enabled"], options["tls_cafile"] = true, plan.Trust("cache", ca)
	}
	if plan.Inputs.cache[corev1.TLSCertKey] != "" {
		options["tls_certfile"], options["tls_keyfile"] = Path("cache.crt"), Path("cache.key")
	}
	return options
}
