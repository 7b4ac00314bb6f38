package controller

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete

const (
	storage, storageReady = "storage", "StorageReady"
	// confDir is the one place where Swift looks for swift.conf.
	confDir, ringsDir = "/etc/swift", "/etc/c5c3-rings"
	// device is the name of each pod's volume.
	devicesDir, device = "/srv/node", "data"
	// rsyncd.conf has it too.
	rsyncPort = 8730

	pipeline = "catch_errors gatekeeper healthcheck cache listing_formats bulk tempurl formpost authtoken keystoneauth" +
		" copy container_quotas account_quotas slo dlo versioned_writes symlink proxy_logging proxy-server"
)

//go:embed files/rsyncd.conf
var rsyncConfig string

// server is one of the three kinds of storage server, each with its ring.
type server struct {
	Name    string `json:"name"`
	Port    int32  `json:"port"`
	daemons []string
}

func servers() []server {
	return []server{
		{"account", 6202, []string{"replicator", "auditor", "reaper"}},
		{"container", 6201, []string{"replicator", "auditor", "updater"}},
		{"object", 6200, []string{"replicator", "auditor", "updater", "expirer"}},
	}
}

func (s *store) describeNative(d *service.Descriptor) {
	api := s.front(d, "swift-proxy-server", confDir+"/proxy-server.conf", "--verbose")
	api.Prepare = []engine.Step{{Name: ringsStep, Condition: storageReady, After: []string{service.ConfigStep, steps.DependenciesStep}, Run: s.provideRings}}
	api.Complete = func(ctx context.Context, p *engine.Pass, pod *workload.Component) error {
		return s.mount(ctx, p, pod, map[string]osloconf.File{"proxy-server.conf": s.proxyConfig()}, func(section string) bool {
			return section == osloconf.Default || strings.HasPrefix(section, "filter:") || section == "pipeline:main" || section == "app:proxy-server"
		})
	}
	d.Components = []service.Component{api, {Name: storage, Condition: storageReady, After: []string{ringsStep}, Leads: true, Run: s.runStorage}}
	d.Finish = []engine.Step{{Name: "rebalance", Condition: "RingsBalanced", Optional: true, After: []string{storage}, Run: s.rebalance}}
	// Eventlet's own resolver is slow with search domains.
	d.Env = []corev1.EnvVar{{Name: "EVENTLET_NO_GREENDNS", Value: "yes"}}

	ports := []int32{rsyncPort}
	for _, server := range servers() {
		ports = append(ports, server.Port)
	}
	d.Accesses = []workload.Access{{Ports: ports, From: []workload.Peer{workload.Apps(catalog.Swift.Name)}}}
}

func defaults(more osloconf.Options) osloconf.File {
	file := osloconf.File{osloconf.Default: {"user": "nobody", "swift_dir": ringsDir, "recon_cache_path": "/tmp"}}
	file.Set(osloconf.Default, more)
	return file
}

// paste adds a pipeline of Swift's own filters, which ends in an app.
func paste(file osloconf.File, pipeline, egg string) osloconf.File {
	names := strings.Fields(pipeline)
	for _, filter := range names[:len(names)-1] {
		file.Set("filter:"+filter, osloconf.Options{"use": "egg:swift#" + filter})
	}
	file.Set("pipeline:main", osloconf.Options{"pipeline": pipeline})
	file.Set("app:"+names[len(names)-1], osloconf.Options{"use": "egg:swift#" + egg})
	return file
}

func (s *store) proxyConfig() osloconf.File {
	file := paste(defaults(osloconf.Options{"bind_ip": backendHost, "bind_port": backendPort, "workers": s.spec.Processes()}), pipeline, "proxy")
	file.Set("app:proxy-server", osloconf.Options{"account_autocreate": true})
	file["filter:authtoken"] = osloconf.Options{
		"paste.filter_factory": "keystonemiddleware.auth_token:filter_factory", "delay_auth_decision": true,
		"oslo_config_project": catalog.Swift.Name, "oslo_config_file": service.Path(configFile),
	}
	file.Set("filter:keystoneauth", osloconf.Options{"operator_roles": "admin,member", "project_reader_roles": "reader"})
	file.Set("filter:versioned_writes", osloconf.Options{"allow_versioned_writes": true, "allow_object_versioning": true})
	file.Set("filter:cache", s.CacheTLS())
	file.Set("filter:cache", osloconf.Options{"use": "egg:swift#memcache"})
	if len(s.spec.Cache.Servers) > 0 {
		file.Set("filter:cache", osloconf.Options{"memcache_servers": osloconf.ListOf(s.spec.Cache.Servers)})
	}
	return file
}

// escapePaste follows Swift, which expands a value only if it holds "%(".
func escapePaste(value string) string {
	if strings.Contains(value, "%(") {
		return strings.ReplaceAll(value, "%", "%%")
	}
	return value
}

// mount gives a pod the rings, swift.conf and these files. belongs picks the user's sections for them.
func (s *store) mount(ctx context.Context, p *engine.Pass, pod *workload.Component, own map[string]osloconf.File, belongs func(string) bool) (err error) {
	files := map[string]string{"rsyncd.conf": rsyncConfig}
	hashes := osloconf.File{"swift-hash": {prefix: s.Inputs.Keys[prefix], suffix: s.Inputs.Keys[suffix]}}
	files["swift.conf"], err = s.render(hashes, func(value string) string { return strings.ReplaceAll(value, "%", "%%") }, func(section string) bool { return section == "swift-constraints" })
	for name, file := range own {
		if err == nil {
			files[name], err = s.render(file, escapePaste, belongs)
		}
	}
	if err != nil {
		return err
	}
	// By a fixed name: Swift reads new rings by itself.
	pod.Mounts = append(pod.Mounts, workload.SecretMount("rings", ringsDir, s.liveRings()))
	return steps.MountFiles(ctx, p, pod, confDir, files)
}

func (s *store) storagePods() int32 { return max(s.spec.Storage.Replicas, 1) }

func (s *store) runStorage(ctx context.Context, p *engine.Pass) error {
	pod := s.Component(storage)
	pod.Pods, pod.Env, pod.Memory = s.spec.Storage.Pods, s.Env, "48Mi"
	pod.Mounts = []workload.Mount{{VolumeMount: corev1.VolumeMount{Name: device, MountPath: devicesDir + "/" + device}}}
	pod.Containers = []corev1.Container{{Name: "rsync", Command: []string{"rsync", "--daemon", "--no-detach", "--config=" + confDir + "/rsyncd.conf"}}}

	own := map[string]osloconf.File{"internal-client.conf": paste(defaults(nil), "catch_errors proxy-server", "proxy")}
	for _, server := range servers() {
		name := server.Name + "-server"
		file := paste(defaults(osloconf.Options{"bind_port": server.Port, "workers": 0, "devices": devicesDir, "mount_check": false}), "healthcheck recon "+name, server.Name)
		command := func(program string) []string {
			return []string{"swift-" + program, confDir + "/" + name + ".conf", "--verbose"}
		}
		pod.Containers = append(pod.Containers, workload.Checked(name, workload.TCPCheck(server.Port), workload.UnderInit(command(name)...)...))
		for _, daemon := range server.daemons {
			daemon = server.Name + "-" + daemon
			file.Set(daemon, nil)
			pod.Containers = append(pod.Containers, corev1.Container{Name: daemon, Command: command(daemon)})
		}
		file.Set(server.Name+"-replicator", osloconf.Options{"rsync_module": fmt.Sprintf("rsync://{replication_ip}:%d/node", rsyncPort)})
		own[name+".conf"] = file
	}
	err := s.mount(ctx, p, &pod, own, func(section string) bool {
		return section == osloconf.Default || slices.ContainsFunc(servers(), func(server server) bool {
			return strings.HasPrefix(strings.TrimPrefix(section, "app:"), server.Name+"-")
		})
	})
	if err != nil {
		return err
	}

	set := pod.StatefulSet(s.storagePods())
	// The claims are ours and not only the template's, which can never change, so that they can grow.
	set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{*workload.Claim("", device, commonv1.Volume{}, corev1.ReadWriteOnce)}
	for ordinal := range s.storagePods() {
		if err := steps.ApplyClaim(ctx, p, workload.Claim(set.Namespace, fmt.Sprintf("%s-%s-%d", device, set.Name, ordinal), s.spec.Storage.Volume, corev1.ReadWriteOnce)); err != nil {
			return err
		}
	}
	return cmp.Or(p.Apply(ctx, pod.Headless(rsyncPort)), steps.RollOutStatefulSet(ctx, p, set))
}
