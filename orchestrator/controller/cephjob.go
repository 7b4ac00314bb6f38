package controller

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"encoding/json"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;patch;delete

const (
	cephImage, cephTag = "ceph-client", "18.2"
	// cephRetrySeconds is how long a Job that has ended stays. One that failed then runs again, since Ceph cannot be watched.
	cephRetrySeconds = 30
)

//go:embed provision_ceph.py
var provisionScript string

// newCephKey returns an AES key in Ceph's encoding: its type, a time that we leave zero, its size and its bytes.
func newCephKey() string {
	const header, size = 12, 16
	key := make([]byte, header+size)
	key[0], key[header-2] = 1, size
	_, _ = rand.Read(key[header:]) // It never fails.
	return base64.StdEncoding.EncodeToString(key)
}

func (k cephCluster) keySecret() string { return "ceph-" + string(k.Name) + "-key" }

// provisionWithJob never deletes anything, under any policy: the key stays too, since the user does.
func (c *cloud) provisionWithJob(ctx context.Context, p *engine.Pass, k cephCluster) (ceph.Login, error) {
	adminSecret := k.Provision.AdminSecretRef.Name
	data, err := steps.ReadSecret(ctx, p, "provision.adminSecretRef", adminSecret)
	if err != nil {
		return ceph.Login{}, err
	}
	data[ceph.UserKey] = cmp.Or(data[ceph.UserKey], "admin")
	admin, err := k.loginOf(adminSecret, data)
	if err != nil {
		return ceph.Login{}, err
	}

	keySecret := k.keySecret()
	data[ceph.UserKey] = string(k.User)
	if data[ceph.SecretKey], err = c.kept(ctx, p, "ceph", keySecret, ceph.SecretKey, newCephKey()); err != nil {
		return ceph.Login{}, err
	}
	login, err := k.loginOf(commonv1.ObjectName(c.child(keySecret)), data)
	if err != nil {
		return ceph.Login{}, err
	}

	pools := map[string]string{}
	for _, name := range k.poolNames() {
		pools[name] = k.application(name)
	}
	request, err := json.Marshal(fields{
		"user": login.User, "key": login.Key, "keySecret": c.child(keySecret), "pools": pools, "replicas": k.Provision.Replicas,
		"managerRights": append([]string{}, k.shareRights()...),
	})
	if err != nil {
		return ceph.Login{}, err
	}
	// A Job's name has no room for the cluster's.
	name, input := "ceph-"+engine.Digest(k.Name), engine.Digest(request, login.Monitors)
	if c.Status.Completed[name] == input {
		return login, nil // The Job is pruned, and with its files the copy of the administrator's key.
	}

	files := admin.Files(workload.FilesDir, ceph.Alias)
	files[ceph.ClientFile], files["provision.py"], files["request.json"] = ceph.ClientScript, provisionScript, string(request)
	job := workload.Component{
		App: name, Instance: c.Name, Name: name, Namespace: c.Namespace, Memory: "64Mi",
		Image: k.Provision.Image.WithDefaults(c.settings.Repository(cephImage), cephTag),
		Containers: []corev1.Container{{
			Command: []string{"python3", workload.FilesDir + "/provision.py", ceph.ConfigPath(workload.FilesDir, ceph.Alias), admin.User},
		}},
	}
	if err := steps.MountFiles(ctx, p, &job, workload.FilesDir, files); err != nil {
		return ceph.Login{}, err
	}
	return login, steps.RunJob(ctx, p, job, input, func(spec *batchv1.JobSpec) {
		spec.BackoffLimit, spec.TTLSecondsAfterFinished = new(int32(0)), new(int32(cephRetrySeconds))
	})
}
