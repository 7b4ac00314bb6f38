package command

import (
	"context"
	"encoding/json"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/screen"
)

// operation is something that is started through a resource, and followed in its status.
type operation struct {
	*app
	wait    bool
	timeout time.Duration
}

func (a *app) newOperation(command *cobra.Command) *operation {
	o := &operation{app: a}
	command.Flags().BoolVar(&o.wait, "wait", true, "Follow it to its end")
	command.Flags().DurationVar(&o.timeout, "timeout", 0, "Stop following, and fail, after this time")
	return o
}

// progress is how far an operation is. A failure ends it too.
type progress struct {
	text    string
	done    bool
	failure error
}

// follow prints each new state. With -o, the resource as it is at the end follows on standard output.
func (o *operation) follow(ctx context.Context, cluster *kube.Cluster, object *unstructured.Unstructured, look func() progress) error {
	started, last := time.Now(), progress{text: "Started on " + object.GetKind() + " " + object.GetName() + "."}
	if o.wait {
		err := o.poll(ctx, cluster, object, o.timeout, true, func(context.Context) (bool, error) {
			now := look()
			ended := now.done || now.failure != nil
			if now.text != last.text && !ended {
				o.notef("%6s  %s", time.Since(started).Round(time.Second), screen.Plain(now.text))
			}
			last = now
			return ended, now.failure
		})
		if err != nil {
			return err
		}
	}
	object.SetManagedFields(nil)
	return o.print(object.Object, func() { o.screen.Linef("%s", screen.Plain(last.text)) })
}

// set changes one field. A nil value removes it.
func set(ctx context.Context, cluster *kube.Cluster, object client.Object, value any, path ...string) error {
	for i := range path {
		value = map[string]any{path[len(path)-1-i]: value}
	}
	patch, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return cluster.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch))
}

// ask gives an annotation a value that it has never had, and returns that.
func ask(ctx context.Context, cluster *kube.Cluster, object client.Object, annotation string) (string, error) {
	request := time.Now().UTC().Format(time.RFC3339Nano)
	return request, set(ctx, cluster, object, request, "metadata", "annotations", annotation)
}

func field(object *unstructured.Unstructured, path ...string) string {
	text, _, _ := unstructured.NestedString(object.Object, path...)
	return text
}
