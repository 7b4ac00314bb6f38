package controller

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/report"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const ringsStep, stateKey = "rings", "state"

//go:embed files/build_rings.py
var ringsScript string

// rings is the Secret with the builders and the rings. They are in base 64 there, so that a secret store can hold them.
type rings struct {
	secret *corev1.Secret
	// The rest is what the last Job has noted.
	Request    string    `json:"request"`
	Pods       int32     `json:"pods"`
	PartPower  int32     `json:"partPower"`
	Settled    bool      `json:"settled"`
	Rebalanced time.Time `json:"rebalanced"`
}

// ringRequest is what a Job is to build.
type ringRequest struct {
	Secret       string   `json:"secret"`
	Servers      []server `json:"servers"`
	Hosts        []string `json:"hosts"`
	Device       string   `json:"device"`
	Copies       int32    `json:"copies"`
	PartPower    int32    `json:"partPower"`
	MinPartHours int32    `json:"minPartHours"`
}

func (s *store) ringRequest() ringRequest {
	spec := s.spec.Rings
	request := ringRequest{
		Secret: s.ServiceName(ringsStep), Servers: servers(), Device: device,
		Copies: min(cmp.Or(spec.Copies, 3), s.storagePods()), PartPower: cmp.Or(spec.PartPower, 10), MinPartHours: max(spec.MinPartHours, 1),
	}
	for ordinal := range s.storagePods() {
		request.Hosts = append(request.Hosts, s.Component(storage).Member(ordinal))
	}
	return request
}

func (s *store) liveRings() string { return s.ServiceName("live-rings") }

// provideRings builds the first rings, and hands the newest to the pods.
func (s *store) provideRings(ctx context.Context, p *engine.Pass) (err error) {
	request, r := s.ringRequest(), &s.rings
	r.secret, err = steps.KeepKeys(ctx, p, request.Secret, "have every object moved, during which many are not found", nil, func() (map[string][]byte, error) {
		return map[string][]byte{stateKey: []byte("{}")}, nil
	})
	if err != nil {
		return err
	}
	damaged := engine.Blocked("SecretKeyInvalid", "Secret %s, with the rings, is damaged: restore it", request.Secret)
	switch {
	case json.Unmarshal(r.secret.Data[stateKey], r) != nil:
		return damaged
	case r.Pods == 0:
		return s.buildRings(ctx, p, request)
	case r.Pods > s.storagePods():
		return engine.Blocked(steps.ReasonDataAtRisk, "spec.storage.replicas cannot shrink, since the rings put objects on %d pods: set it back", r.Pods)
	case r.PartPower != request.PartPower:
		return engine.Blocked(steps.ReasonDataAtRisk, "spec.rings.partPower cannot change, since every object's path follows from it: set it to %d", r.PartPower)
	}

	live := steps.NamedSecret(p, s.liveRings())
	live.Data = map[string][]byte{}
	for _, server := range servers() {
		name := server.Name + ".ring.gz"
		if live.Data[name], err = base64.StdEncoding.DecodeString(string(r.secret.Data[name])); err != nil || len(live.Data[name]) == 0 {
			return damaged
		}
	}
	return p.Apply(ctx, live)
}

// rebalance comes after the storage pods, so that no ring names one that does not serve yet.
func (s *store) rebalance(ctx context.Context, p *engine.Pass) error {
	request, r := s.ringRequest(), s.rings
	next := r.Rebalanced.Add(time.Duration(request.MinPartHours) * time.Hour)
	switch {
	case r.Request != engine.Digest(request) || (!r.Settled && time.Now().After(next)):
		return s.buildRings(ctx, p, request)
	case !r.Settled:
		p.RecheckAfter(time.Until(next))
		return engine.Waiting("Rebalancing", "one copy of a partition moves at a time, and the next do at %s", next.UTC().Format(time.RFC3339))
	}
	p.Note(fmt.Sprintf("%d copies on %d pods", request.Copies, r.Pods))
	return nil
}

// buildRings is never done: the Job changes the Secret, and the pass after that has no need of it.
func (s *store) buildRings(ctx context.Context, p *engine.Pass, request ringRequest) error {
	text, err := json.Marshal(request)
	if err != nil {
		return err
	}
	job := s.Helper(ringsStep, s.spec.Pods)
	job.ServiceAccount, job.Memory = request.Secret, "64Mi"
	job.Containers = []corev1.Container{{Command: []string{"python3", service.Path("build_rings.py"), string(text), engine.Digest(request)}}}
	err = cmp.Or(report.Allow(ctx, p, job.ServiceAccount, request.Secret),
		steps.MountFiles(ctx, p, &job, workload.FilesDir, map[string]string{"build_rings.py": ringsScript, report.File: report.Script}))
	if err == nil {
		err = steps.RunJob(ctx, p, job, engine.Digest(request, s.rings.secret.UID, s.rings.secret.ResourceVersion))
	}
	return cmp.Or(err, engine.Waiting("JobRunning", "the new rings are being read"))
}
