package service

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
)

//go:embed isolated_cache.py
var isolatedCache string

func (plan *Plan) usesOsloCache() bool { return plan.OsloCache && len(plan.Spec.Cache.Servers) > 0 }

// configureCache keeps the service's entries apart from other clouds', since a cached token is trusted without a check.
// What tells clouds apart, even in different clusters, is their database and its password.
func (plan *Plan) configureCache(conf osloconf.File, files map[string]string) {
	cache := plan.Spec.Cache
	if len(cache.Servers) == 0 {
		return
	}
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(plan.databaseIdentity()+plan.Inputs.Database.Password)))
	if plan.Keystone != nil {
		conf.Set(authSection, osloconf.Options{
			"memcached_servers": osloconf.ListOf(cache.Servers), "memcache_security_strategy": "MAC", "memcache_secret_key": key,
		})
	}
	if plan.usesOsloCache() {
		conf.Set("cache", osloconf.Options{
			"enabled": true, "backend": cmp.Or(cache.Backend, "dogpile.cache.pymemcache"), "memcache_servers": osloconf.ListOf(cache.Servers),
			"proxies": "isolated_cache.Proxy",
		})
		files["isolated_cache.py"], files["isolated_cache.prefix"] = isolatedCache, engine.Digest(key)
	}
}
