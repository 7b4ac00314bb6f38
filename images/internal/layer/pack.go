package layer

import (
	"archive/tar"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	whiteoutPrefix = ".wh."
	opaqueWhiteout = ".wh..wh..opq"
)

// Pack writes a tree as a layer. Overlayfs' marks of deletion become OCI whiteouts.
func Pack(w io.Writer, tree string) error {
	p := packer{out: tar.NewWriter(w), tree: tree, firstLink: map[uint64]string{}}
	err := fs.WalkDir(os.DirFS(tree), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return p.add(name, info)
	})
	return errors.Join(err, p.out.Close())
}

type packer struct {
	out  *tar.Writer
	tree string
	// firstLink maps an inode to the name that carries its content.
	firstLink map[uint64]string
}

func (p *packer) add(name string, info fs.FileInfo) error {
	stat := info.Sys().(*syscall.Stat_t)
	source := filepath.Join(p.tree, name)
	header := &tar.Header{
		Name: name, Mode: int64(stat.Mode & 0o7777), Uid: int(stat.Uid), Gid: int(stat.Gid),
		// A .pyc file is valid only for its source's time in whole seconds, and tar would round up.
		ModTime: info.ModTime().Truncate(time.Second),
	}
	switch mode := info.Mode(); {
	case mode.IsDir():
		header.Typeflag, header.Name = tar.TypeDir, name+"/"
		if err := p.out.WriteHeader(header); err != nil || !isOpaque(source) {
			return err
		}
		return p.whiteout(name, opaqueWhiteout)
	case mode&fs.ModeSymlink != 0:
		target, err := os.Readlink(source)
		if err != nil {
			return err
		}
		header.Typeflag, header.Linkname = tar.TypeSymlink, target
		return p.out.WriteHeader(header)
	case mode&fs.ModeCharDevice != 0 && stat.Rdev == 0:
		return p.whiteout(path.Dir(name), whiteoutPrefix+path.Base(name))
	case !mode.IsRegular():
		// The runtime provides devices, and sockets mean nothing in an image.
		return nil
	case p.firstLink[stat.Ino] != "":
		header.Typeflag, header.Linkname = tar.TypeLink, p.firstLink[stat.Ino]
		return p.out.WriteHeader(header)
	default:
		if stat.Nlink > 1 {
			p.firstLink[stat.Ino] = name
		}
		header.Typeflag, header.Size = tar.TypeReg, info.Size()
		return p.copyFile(header, source)
	}
}

func (p *packer) whiteout(dir, name string) error {
	return p.out.WriteHeader(&tar.Header{Typeflag: tar.TypeReg, Name: path.Join(dir, name)})
}

func (p *packer) copyFile(header *tar.Header, source string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := p.out.WriteHeader(header); err != nil {
		return err
	}
	_, err = io.Copy(p.out, file)
	return err
}

func isOpaque(dir string) bool {
	value := make([]byte, 1)
	_, err := unix.Lgetxattr(dir, "trusted.overlay.opaque", value)
	return err == nil && value[0] == 'y'
}
