package ceph

import (
	"context"
	_ "embed"
	"errors"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// Connected is the condition of Pool.Check.
const Connected = "CephConnected"

// ClientFile is the name that ClientScript must have, for other scripts to import it.
const ClientFile = "ceph_client.py"

// ClientScript logs in, and says in plain words why it cannot. Run as a program, it is the pod of Pool.Check.
//
//go:embed ceph_client.py
var ClientScript string

const (
	checkPort = 8080
	// The script's exit codes for what only a person can mend.
	exitRefused, exitNoPool = 3, 4
)

// Alias names the files of a pod's only cluster.
const Alias = "ceph"

// Pool is a pool that a resource uses, during one pass.
type Pool struct {
	commonv1.RBD
	// Field is where it stands in the spec.
	Field string
	// IsFilesystem is set if Pool names a CephFS.
	IsFilesystem bool
	// Login is empty until Check has read it.
	Login Login
	// Passed is set once Check has found that it works.
	Passed bool
}

// Place says where the pool is, for a service.Move. It is known once the login is.
func (pool *Pool) Place() string {
	return strings.TrimSuffix("in the "+pool.kind()+" "+string(pool.Pool)+" of "+pool.Login.Cluster, " of ")
}

func (pool *Pool) kind() string {
	if pool.IsFilesystem {
		return "file system"
	}
	return "pool"
}

// Check reads the login, and is done while it opens the pool. Ceph has no client in pure Go, so a small pod
// with the service's own image keeps trying it. What rolls after this step never gets a login that does not work.
func (pool *Pool) Check(ctx context.Context, p *engine.Pass, pod workload.Component) (err error) {
	if pool.Login, err = ReadLogin(ctx, p, pool.Field, pool.CephAccess); err != nil {
		return err
	}
	files := pool.Login.Files(workload.FilesDir, Alias)
	files[ClientFile] = ClientScript
	pod.Memory = "48Mi"
	pod.Containers = []corev1.Container{{
		Name:           "check",
		Command:        []string{"python3", workload.FilesDir + "/" + ClientFile, ConfigPath(workload.FilesDir, Alias), pool.Login.User, pool.kind(), string(pool.Pool), strconv.Itoa(checkPort)},
		ReadinessProbe: &corev1.Probe{ProbeHandler: workload.TCPCheck(checkPort), PeriodSeconds: 2, TimeoutSeconds: 5},
	}}
	if err := steps.MountFiles(ctx, p, &pod, workload.FilesDir, files); err != nil {
		return err
	}

	err = steps.Deploy(ctx, p, pod, commonv1.Workload{})
	crash, crashed := errors.AsType[*steps.Crash](err)
	switch {
	case !crashed:
		pool.Passed = err == nil
		return err
	case crash.ExitCode == exitRefused:
		return engine.Blocked("CephRefused", "%s: %s", pool.Field, crash.Output)
	case crash.ExitCode == exitNoPool:
		return engine.Blocked("PoolMissing", "%s: %s", pool.Field, crash.Output)
	}
	return engine.Waiting("CephUnreachable", "%s: %s", pool.Field, crash.Output)
}
