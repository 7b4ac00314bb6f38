package controller

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"strings"

	"golang.org/x/crypto/ssh"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	dataplanev1 "github.com/c5c3/c5c3/operators/dataplane/api/v1alpha1"
)

const (
	ansibleTag = "2.19"
	// retrySeconds is how long a finished Job stays. A failed one is then made again.
	retrySeconds    = 60
	deadlineSeconds = 3600
)

var (
	//go:embed files/playbook.yaml
	playbook string
	//go:embed files/ansible.cfg
	ansibleConfig string
	//go:embed files/report.py
	reportPlugin string
)

// knownHost gives the key the one name under which ansible.cfg has SSH look for it.
func knownHost(host dataplanev1.Host) (string, error) {
	key, _, _, rest, err := ssh.ParseAuthorizedKey([]byte(host.HostKey))
	if err != nil || strings.TrimSpace(string(rest)) != "" {
		return "", errors.New("hostKey is not one public key, such as `ssh-ed25519 AAAA...`")
	}
	return "host " + string(ssh.MarshalAuthorizedKey(key)), nil
}

// jobFiles is all that a run gets. With no agents, it clears the host.
func (d *plane) jobFiles(host dataplanev1.Host, wanted []agent) (map[string]string, error) {
	type object = map[string]any
	known, err := knownHost(host)
	if err != nil {
		return nil, err
	}
	s := newSetup(d.Namespace+"."+d.Name+"."+host.Name, string(d.UID), host.ExternalHost)
	for _, a := range wanted {
		if err := s.add(a); err != nil {
			return nil, err
		}
	}
	archive, archiveErr := s.archive()
	plan, planErr := json.Marshal(s)
	inventory, err := json.Marshal(object{"all": object{"hosts": object{"host": object{
		"ansible_host": cmp.Or(host.SSHAddress, host.Address), "ansible_port": host.SSHPort,
		"ansible_user": host.SSHUser, "ansible_become": host.SSHUser != "root",
	}}}})
	return map[string]string{
		"playbook.yaml": playbook, "ansible.cfg": ansibleConfig, "report.py": reportPlugin,
		"inventory.json": string(inventory), "known_hosts": known, "ssh_key": d.sshKey, "plan.json": string(plan), "agents.tar": archive,
	}, errors.Join(archiveErr, planErr, err)
}

func (d *plane) inputOf(files map[string]string) string {
	return engine.Digest(files, d.Annotations[commonv1.RunAnnotation])
}

// componentOf is short enough for a Job's name.
func componentOf(host string) string { return engine.Digest(host) }

// run counts revisions, so that a return to an earlier input undoes what a failed run has left.
func (d *plane) run(ctx context.Context, p *engine.Pass, host *dataplanev1.HostStatus, files map[string]string) error {
	if input := d.inputOf(files); host.Input != input {
		host.Input, host.Revision = input, host.Revision+1
	}
	job := workload.Component{
		App: catalog.DataPlane.Name, Instance: d.Name, Name: componentOf(host.Name), Namespace: d.Namespace,
		Image: d.Spec.Image.WithDefaults(d.settings.Repository("ansible"), ansibleTag), Pods: d.Spec.Pods,
		Env:        []corev1.EnvVar{{Name: "ANSIBLE_CONFIG", Value: workload.FilesDir + "/ansible.cfg"}},
		Containers: []corev1.Container{{Name: "ansible", Command: []string{"ansible-playbook", workload.FilesDir + "/playbook.yaml"}}},
	}
	if err := steps.MountFiles(ctx, p, &job, workload.FilesDir, files); err != nil {
		return err
	}
	return steps.RunJob(ctx, p, job, engine.Digest(host.Input, host.Revision), steps.InLane(host.Name), func(spec *batchv1.JobSpec) {
		spec.BackoffLimit, spec.TTLSecondsAfterFinished, spec.ActiveDeadlineSeconds = new(int32(0)), new(int32(retrySeconds)), new(int64(deadlineSeconds))
	})
}
