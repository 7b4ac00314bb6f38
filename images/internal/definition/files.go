package definition

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a file that a definition adds to its layer.
type File struct {
	Content []byte
	Mode    fs.FileMode
}

// ReadFiles loads the sources of Files, by their path in the image.
func (d *Definition) ReadFiles() (map[string]File, error) {
	files := map[string]File{}
	for target, source := range d.Files {
		var err error
		source = filepath.Join(filepath.Dir(d.Path), source)
		if files[target], err = ReadFile(os.DirFS(filepath.Dir(source)), filepath.Base(source)); err != nil {
			return nil, fmt.Errorf("%s: files: %w", d.Path, err)
		}
	}
	return files, nil
}

// ReadFile keeps only the executable bit of the mode, as Git does; the rest may be a checkout's umask.
func ReadFile(dir fs.FS, name string) (File, error) {
	info, err := fs.Stat(dir, name)
	if err != nil {
		return File{}, err
	}
	file := File{Mode: 0o644}
	if info.Mode()&0o100 != 0 {
		file.Mode = 0o755
	}
	file.Content, err = fs.ReadFile(dir, name)
	return file, err
}
