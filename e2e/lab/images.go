package lab

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/images"
)

const (
	operatorSuffix = "-operator"
	injectorImage  = "labels-injector"
	functionImage  = "c5c3-function"
	clientImage    = "openstack-client"
	// exporterImage is built only for the suite that monitors the cloud.
	exporterImage = "mysqld-exporter"
)

func (l *Lab) imageBuilder(log io.Writer) (*images.Builder, error) {
	return images.NewBuilder(images.Options{Workspace: l.workspace, Progress: log})
}

func (l *launch) buildGuest(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	l.guestDisk, err = builder.Guest(ctx)
	return err
}

func (l *launch) buildServiceImages(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	l.serviceImages, err = builder.Build(ctx, l.neededImages(builder.Names())...)
	return err
}

func (l *launch) neededImages(all []string) []string {
	return slices.DeleteFunc(all, func(image string) bool {
		return strings.HasSuffix(image, operatorSuffix) || image == injectorImage || image == functionImage || image == exporterImage ||
			l.cloud.canDoWithout(image) || (!l.withExtras && l.cloud.leavesOut(image))
	})
}

func (l *launch) loadServiceImages(ctx context.Context, log io.Writer) error {
	if err := loadInto(ctx, log, l.node, l.serviceImages...); err != nil {
		return err
	}
	for _, image := range l.serviceImages {
		if strings.HasSuffix(image.Reference.RepositoryStr(), "/"+clientImage) {
			return l.installClient(ctx, log, image)
		}
	}
	return fmt.Errorf("no image %s is defined, and the lab's openstack command comes from it", clientImage)
}

// installClient gives the node an openstack command that runs from the client's image.
func (l *Lab) installClient(ctx context.Context, log io.Writer, image images.Image) error {
	digest, err := image.Digest()
	if err != nil {
		return err
	}
	root, err := l.node.HostPath("/")
	if err != nil {
		return err
	}
	// containerd remembers a mount by its path, so another image needs another path.
	const link = "/run/lab/" + clientImage
	dir := link + "-" + digest.Hex[:12]
	var commands []command.Command
	if _, err := os.Stat(root + dir + "/usr"); err != nil {
		commands = append(commands, command.New("mkdir", "-p", dir), command.New("ctr", "images", "mount", image.Reference.Name(), dir))
	}
	for _, c := range append(commands, command.New("ln", "-sfn", dir, link)) {
		if err := command.Logged(ctx, l.node, log, c); err != nil {
			return err
		}
	}
	script, err := files.ReadFile("files/openstack.sh")
	if err != nil {
		return err
	}
	return os.WriteFile(root+"/usr/local/bin/openstack", script, 0o755)
}

// loadInto imports the images that the node lacks, and drops the versions that they replace.
func loadInto(ctx context.Context, log io.Writer, n command.Runner, wanted ...images.Image) error {
	loaded, err := loadedImages(ctx, n)
	if err != nil {
		return err
	}
	var missing []images.Image
	for _, image := range wanted {
		digest, err := image.Digest()
		if err != nil {
			return err
		}
		if loaded[image.Reference.Name()] != digest.String() {
			missing = append(missing, image)
		}
	}
	if len(missing) == 0 {
		return nil
	}

	note(log, "loading %d images", len(missing))
	archive, writer := io.Pipe()
	defer func() { _ = archive.Close() }()
	go func() { writer.CloseWithError(images.WriteArchive(writer, missing...)) }()
	if err := command.Logged(ctx, n, log, command.Command{Args: []string{"ctr", "images", "import", "-"}, Stdin: archive}); err != nil {
		return err
	}

	if loaded, err = loadedImages(ctx, n); err != nil {
		return err
	}
	var current []string
	for _, image := range wanted {
		current = append(current, image.Reference.Name())
	}
	if stale := staleImages(loaded, current); len(stale) > 0 {
		return command.Logged(ctx, n, log, command.New(append([]string{"ctr", "images", "remove"}, stale...)...))
	}
	return nil
}

// loadedImages maps each reference in the node's containerd to its digest.
func loadedImages(ctx context.Context, n command.Runner) (map[string]string, error) {
	table, err := command.Output(ctx, n, command.New("ctr", "images", "list"))
	if err != nil {
		return nil, err
	}
	loaded := map[string]string{}
	for row := range strings.Lines(table) {
		if fields := strings.Fields(row); len(fields) > 2 && strings.HasPrefix(fields[2], "sha256:") {
			loaded[fields[0]] = fields[2]
		}
	}
	return loaded, nil
}

// staleImages lists other tags of the current images' repositories, and the
// references by ID that would keep an image on disk after it has lost its last tag.
func staleImages(loaded map[string]string, current []string) []string {
	repository := func(reference string) string { return reference[:max(0, strings.LastIndex(reference, ":"))] }
	var stale, ids []string
	tagged := map[string]bool{}
	for reference, digest := range loaded {
		replaced := slices.ContainsFunc(current, func(c string) bool { return repository(c) == repository(reference) })
		switch {
		case repository(reference) == "sha256":
			ids = append(ids, reference)
		case replaced && !slices.Contains(current, reference):
			stale = append(stale, reference)
		default:
			tagged[digest] = true
		}
	}
	for _, id := range ids {
		if !tagged[loaded[id]] {
			stale = append(stale, id)
		}
	}
	slices.Sort(stale)
	return stale
}

// derive returns an image with the layers of base, and another name and configuration.
func derive(base images.Image, reference name.Tag, change func(*v1.Config)) (images.Image, error) {
	file, err := base.ConfigFile()
	if err != nil {
		return images.Image{}, err
	}
	config := file.Config.DeepCopy()
	change(config)
	image, err := mutate.Config(base.Image, *config)
	return images.Image{Image: image, Reference: reference}, err
}

// fingerprint is a short hash of a text and of the files' contents.
func fingerprint(text string, paths ...string) (string, error) {
	hash := sha256.New()
	hash.Write([]byte(text))
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		hash.Write(content)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6]), nil
}
