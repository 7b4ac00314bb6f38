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
		source = filepath.Join(filepath.Dir(d.Path), source)
		info, err := os.Stat(source)
		if err != nil {
			return nil, fmt.Errorf("%s: files: %w", d.Path, err)
		}
		// Git keeps only the executable bit; the rest is the checkout's umask.
		file := File{Mode: 0o644}
		if info.Mode()&0o100 != 0 {
			file.Mode = 0o755
		}
		if file.Content, err = os.ReadFile(source); err != nil {
			return nil, fmt.Errorf("%s: files: %w", d.Path, err)
		}
		files[target] = file
	}
	return files, nil
}
