package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
)

const (
	loopback = "127.0.0.1"
	// ForwardCommand is the lab's command for the process that Clouds leaves behind.
	ForwardCommand = "forward"
	// firstListener follows the standard streams and the forwarder's lock among its files.
	firstListener = 4
)

// Clouds exposes the cloud on this machine's loopback address, and prints a clouds.yaml for that. Progress goes to log.
func (l *Lab) Clouds(ctx context.Context, log io.Writer) error {
	return l.exclusively(func() error {
		if err := l.exposeOnLoopback(ctx, log); err != nil {
			return err
		}
		if err := l.startForwarder(ctx); err != nil {
			return err
		}
		return l.printClouds(ctx)
	})
}

func (l *launch) forwardDashboard(ctx context.Context, _ io.Writer) (err error) {
	if !l.cloud.hasDashboard() {
		return nil
	}
	l.dashboard, err = l.kubectl.Output(ctx, "get", "horizons", "--namespace", fixture.Namespace, "--output=jsonpath={..status.publicEndpoint}")
	return errors.Join(err, l.startForwarder(ctx))
}

func (l *Lab) exposeOnLoopback(ctx context.Context, log io.Writer) error {
	note(log, "making %s the host of the cloud's public endpoints", loopback)
	_, err := l.kubectl.Output(ctx, "patch", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--type=json",
		`--patch=[{"op": "add", "path": "/spec/global/expose", "value": {"host": "`+loopback+`", "loadBalancer": {}}}]`)
	if err != nil {
		return err
	}
	return fixture.WaitReady(ctx, l.kubectl, log, fixture.ControlPlanes, fixture.Cloud, cloudTimeout)
}

func (l *Lab) printClouds(ctx context.Context) error {
	secret, err := kubectl.Get[struct{ Data map[string][]byte }](ctx, l.kubectl, "secret", fixture.AdminClouds, "--namespace", fixture.Namespace)
	if err != nil {
		return err
	}
	var file struct{ Clouds map[string]map[string]any }
	if err := yaml.Unmarshal(secret.Data["clouds.yaml"], &file); err != nil {
		return err
	}
	admin := file.Clouds["admin"]
	if ca := secret.Data["cacert"]; len(ca) > 0 {
		admin["cacert"] = filepath.Join(l.dir, "ca.crt")
		if err := os.WriteFile(filepath.Join(l.dir, "ca.crt"), ca, 0o644); err != nil {
			return err
		}
	}
	text, err := yaml.Marshal(map[string]any{"clouds": map[string]any{"admin": admin}})
	l.printf("%s", text)
	return err
}

// forwarderMark exists for as long as the forwarder should run. The forwarder holds a lock on it.
func (l *Lab) forwarderMark() string { return filepath.Join(l.dir, "forwarder") }

// startForwarder stands in for a load balancer's address. It opens the ports itself, so that it can report one that is taken.
func (l *Lab) startForwarder(ctx context.Context) error {
	type service struct {
		Metadata struct{ Name string }
		Spec     struct{ Ports []struct{ Port int } }
	}
	services, err := kubectl.Get[struct{ Items []service }](ctx, l.kubectl, "services", "--namespace", fixture.Namespace, "--field-selector=spec.type=LoadBalancer")
	executable, executableErr := os.Executable()
	if err := errors.Join(err, executableErr, l.stopForwarder()); err != nil {
		return err
	}
	mark, err := os.Create(l.forwarderMark())
	if err != nil {
		return err
	}
	forwarder := exec.Command(executable, ForwardCommand)
	forwarder.ExtraFiles, forwarder.SysProcAttr = []*os.File{mark}, &syscall.SysProcAttr{Setsid: true}
	defer func() {
		for _, file := range forwarder.ExtraFiles {
			_ = file.Close()
		}
	}()
	for _, service := range services.Items {
		port := strconv.Itoa(service.Spec.Ports[0].Port)
		// Some clients know only public endpoints, so those have to answer inside the lab too.
		for place, listen := range map[string]func(context.Context, string) (net.Listener, error){"this machine": listenOnMachine, "the lab's node": l.node.Listen} {
			listener, err := listen(ctx, net.JoinHostPort(loopback, port))
			if err != nil {
				return fmt.Errorf("the cloud needs port %s of %s: %w", port, place, err)
			}
			file, err := listener.(*net.TCPListener).File()
			if err := errors.Join(err, listener.Close()); err != nil {
				return err
			}
			forwarder.ExtraFiles = append(forwarder.ExtraFiles, file)
			// A Service that is made again keeps its name, but not its address.
			forwarder.Args = append(forwarder.Args, net.JoinHostPort(service.Metadata.Name+"."+fixture.Namespace+".svc", port))
		}
	}
	if err := syscall.Flock(int(mark.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	return forwarder.Start()
}

func listenOnMachine(ctx context.Context, address string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// stopForwarder returns once its ports are free.
func (l *Lab) stopForwarder() error {
	mark, err := os.Open(l.forwarderMark())
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(os.Remove(mark.Name()), syscall.Flock(int(mark.Fd()), syscall.LOCK_EX), mark.Close())
}

// Forward passes connections from the listeners that it inherits to these addresses in the lab.
func (l *Lab) Forward(ctx context.Context, addresses []string) error {
	for i, address := range addresses {
		file := os.NewFile(uintptr(firstListener+i), address)
		listener, err := net.FileListener(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		go func() {
			for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
				go l.relay(ctx, client, address)
			}
		}()
	}
	for ; ctx.Err() == nil && l.node.Running(); time.Sleep(200 * time.Millisecond) {
		if _, err := os.Stat(l.forwarderMark()); errors.Is(err, os.ErrNotExist) {
			break
		}
	}
	return nil
}

func (l *Lab) relay(ctx context.Context, client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := l.node.DialContext(ctx, "tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}
