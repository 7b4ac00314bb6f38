// Package kubectl reaches a cluster through the kubectl program. The lab uses it
// in place of client-go, which would take minutes to compile before the lab
// could say its first word on a new machine.
package kubectl

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

// Client runs kubectl through a runner whose environment names the cluster.
type Client struct {
	command.Runner
}

// Output runs kubectl and returns what it prints.
func (c Client) Output(ctx context.Context, args ...string) (string, error) {
	return command.Output(ctx, c.Runner, command.New(append([]string{"kubectl"}, args...)...))
}

// Apply applies manifests server-side, and takes over fields that others changed.
func (c Client) Apply(ctx context.Context, manifests []byte, args ...string) error {
	apply := command.New(append([]string{"kubectl", "apply", "--server-side", "--force-conflicts", "--filename=-"}, args...)...)
	apply.Stdin = bytes.NewReader(manifests)
	_, err := command.Output(ctx, c.Runner, apply)
	return err
}

// Get decodes the result of `kubectl get ARGS`.
func Get[T any](ctx context.Context, c Client, args ...string) (T, error) {
	var object T
	out, err := c.Output(ctx, append([]string{"get", "--output=json"}, args...)...)
	if err != nil {
		return object, err
	}
	return object, json.Unmarshal([]byte(out), &object)
}

// SecretValue returns one key of a Secret.
func (c Client) SecretValue(ctx context.Context, namespace, name, key string) ([]byte, error) {
	secret, err := Get[struct{ Data map[string][]byte }](ctx, c, "secret", name, "--namespace", namespace)
	if err != nil {
		return nil, err
	}
	value, ok := secret.Data[key]
	if !ok {
		return nil, fmt.Errorf("the Secret %s/%s has no key %s", namespace, name, key)
	}
	return value, nil
}

// Watch passes every state of the objects of `kubectl get ARGS` to handle, until
// that returns an error or the watch ends. It never returns nil.
func Watch[T any](ctx context.Context, c Client, handle func(T) error, args ...string) error {
	ctx, cancel := context.WithCancel(ctx)
	reader, writer := io.Pipe()
	ended := make(chan struct{})
	defer func() {
		cancel()
		_ = reader.Close()
		<-ended
	}()
	go func() {
		defer close(ended)
		var stderr bytes.Buffer
		err := c.Run(ctx, command.Command{
			Args:   append([]string{"kubectl", "get", "--watch", "--output=json"}, args...),
			Stdout: writer,
			Stderr: &stderr,
		})
		if err == nil {
			err = errors.New("the server closed it")
		}
		writer.CloseWithError(fmt.Errorf("the watch of %s ended: %w %s", args[0], err, bytes.TrimSpace(stderr.Bytes())))
	}()
	for decoder := json.NewDecoder(reader); ; {
		var object T
		if err := decoder.Decode(&object); err != nil {
			return err
		}
		if err := handle(object); err != nil {
			return err
		}
	}
}
