// Package ceph gives pods a login to Ceph, and finds out whether it works.
package ceph

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// The keys of a login's Secret. The first two are Rook's.
const (
	UserKey     = "userID"
	SecretKey   = "userKey"
	MonitorsKey = "monitors"
	ClusterKey  = "cluster"
)

// keyHeader is the length of a key's type, time and size.
const keyHeader = 12

var userName = regexp.MustCompile(`^[A-Za-z0-9][-_.A-Za-z0-9]{0,159}$`)

// Login is a user of one Ceph cluster.
type Login struct {
	// User has no "client." in front.
	User, Key string
	Monitors  []string
	// Cluster is an optional name, which tells a pool from one of the same name elsewhere.
	Cluster string
}

// LoginOf checks a Secret's data, so that none of it can be more than a value in Ceph's files. source says where it is from.
func LoginOf(source string, data map[string]string) (Login, error) {
	for _, key := range []string{UserKey, SecretKey, MonitorsKey} {
		if data[key] == "" {
			return Login{}, engine.Blocked("SecretKeyMissing", "%s has no value for the key %q: add it", source, key)
		}
	}
	invalid := func(key, problem string) error {
		return engine.Blocked("SecretKeyInvalid", "the key %q of %s %s", key, source, problem)
	}

	login := Login{User: strings.TrimPrefix(data[UserKey], "client."), Key: strings.TrimSpace(data[SecretKey]), Cluster: data[ClusterKey]}
	if !userName.MatchString(login.User) {
		return Login{}, invalid(UserKey, "must be letters, digits, -, _ and .")
	}
	if !isKey(login.Key) {
		return Login{}, invalid(SecretKey, "is not a Ceph key: it must be what `ceph auth get-key` prints, not a keyring")
	}
	for monitor := range strings.SplitSeq(data[MonitorsKey], ",") {
		if monitor = strings.TrimSpace(monitor); !steps.IsAddress(monitor) {
			return Login{}, invalid(MonitorsKey, "must list each monitor's host or host:port, with commas")
		}
		login.Monitors = append(login.Monitors, monitor)
	}
	// Rook lists them in any order, which must not restart a pod.
	slices.Sort(login.Monitors)
	return login, nil
}

func isKey(text string) bool {
	raw, err := base64.StdEncoding.DecodeString(text)
	return err == nil && !strings.ContainsAny(text, "\r\n") && len(raw) > keyHeader &&
		int(binary.LittleEndian.Uint16(raw[keyHeader-2:])) == len(raw)-keyHeader
}

// ReadLogin reads the login that a field of the spec names.
func ReadLogin(ctx context.Context, p *engine.Pass, field string, access commonv1.CephAccess) (Login, error) {
	data, source := map[string]string{}, field+".cephClientRef"
	if ref := access.CephSecretRef; ref != nil {
		var err error
		if data, err = steps.ReadSecret(ctx, p, field+".cephSecretRef", ref.Name); err != nil {
			return Login{}, err
		}
		source = fmt.Sprintf("Secret %s, named by %s.cephSecretRef,", ref.Name, field)
	}

	switch ref := access.CephClientRef; {
	case ref == nil:
	case data[UserKey] != "" && data[SecretKey] != "" && data[MonitorsKey] != "":
		p.Ignore(field+".cephClientRef", "the Secret holds the whole login")
	default:
		fromRook, err := ReadRookClient(ctx, p, cmp.Or(string(ref.Namespace), p.Owner.GetNamespace()), string(ref.Name))
		if err != nil {
			return Login{}, fmt.Errorf("%s.cephClientRef: %w", field, err)
		}
		for key, value := range fromRook {
			data[key] = cmp.Or(data[key], value)
		}
	}
	return LoginOf(source, data)
}

// Data is the login as a Secret holds it.
func (l Login) Data() map[string]string {
	return map[string]string{UserKey: l.User, SecretKey: l.Key, MonitorsKey: strings.Join(l.Monitors, ","), ClusterKey: l.Cluster}
}

// cloneOptions let an image be deleted before its clones. Its data then waits in the trash, and goes with the last of them.
const cloneOptions = "rbd_default_clone_format = 2\nrbd_move_parent_to_trash_on_remove = true\n"

// Files are the configuration and the keyring, for a pod's directory. alias is a name of our own for the cluster.
func (l Login) Files(directory, alias string) map[string]string {
	keyring := alias + ".client." + l.User + ".keyring"
	return map[string]string{
		alias + ".conf": fmt.Sprintf("[global]\nmon_host = %s\nkeyring = %s/%s\n", strings.Join(l.Monitors, ","), directory, keyring) + cloneOptions,
		keyring:         fmt.Sprintf("[client.%s]\nkey = %s\n", l.User, l.Key),
	}
}

// ConfigPath is where a pod finds the configuration from Files.
func ConfigPath(directory, alias string) string { return directory + "/" + alias + ".conf" }

// SecretUUID is the libvirt secret for a back end's key. It follows from the name alone, since attached volumes record it
// and must still find it after the key has changed.
func SecretUUID(backend commonv1.BackendName) string {
	return uuid.NewSHA1(uuid.NameSpaceDNS, []byte(backend+".ceph.c5c3.io")).String()
}
