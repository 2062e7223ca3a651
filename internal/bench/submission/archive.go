package submission

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"time"
)

func isExecutable(info fs.FileInfo) bool { return info.Mode()&0o100 != 0 }

// pack returns dir as a gzipped tar. Owners, times and the umask are left out,
// so that the same source gives the same bytes.
func pack(dir string) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	tape := tar.NewWriter(zipped)
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		header := &tar.Header{Name: name, Mode: 0o644, ModTime: time.Date(2012, time.July, 16, 12, 0, 0, 0, time.UTC)}
		if entry.IsDir() {
			header.Name, header.Typeflag, header.Mode = name+"/", tar.TypeDir, 0o755
			return tape.WriteHeader(header)
		}
		if info, err := entry.Info(); err == nil && isExecutable(info) {
			header.Mode = 0o755
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header.Size = int64(len(data))
		if err := tape.WriteHeader(header); err != nil {
			return err
		}
		_, err = tape.Write(data)
		return err
	})
	err = errors.Join(err, tape.Close(), zipped.Close())
	return archive.Bytes(), err
}
