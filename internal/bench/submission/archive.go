package submission

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

var (
	// sourceDate, the contest's last day, is the date of all in an archive but the products.
	sourceDate = time.Date(2012, time.July, 16, 12, 0, 0, 0, time.UTC)
	// productDate is earlier, so that make takes nothing in the archive for up to date.
	productDate = sourceDate.Add(-time.Hour)
)

// pack returns dir as a gzipped tar. Owners, times and the umask are left out,
// so that the same source gives the same bytes. Products are the files that a
// build might make.
func pack(dir string, products []string) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	tape := tar.NewWriter(zipped)
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		header := &tar.Header{Name: name, Mode: 0o755, ModTime: sourceDate}
		if slices.Contains(products, name) {
			header.ModTime = productDate
		}
		var data []byte
		switch entry.Type() {
		case fs.ModeDir:
			header.Name, header.Typeflag = name+"/", tar.TypeDir
		case fs.ModeSymlink:
			header.Typeflag = tar.TypeSymlink
			header.Linkname, err = fs.ReadLink(files, name)
		default:
			if info, err := entry.Info(); err != nil || info.Mode()&0o100 == 0 {
				header.Mode = 0o644
			}
			data, err = fs.ReadFile(files, name)
			header.Size = int64(len(data))
		}
		if err == nil {
			err = tape.WriteHeader(header)
		}
		if err == nil {
			_, err = tape.Write(data)
		}
		return err
	})
	err = errors.Join(err, tape.Close(), zipped.Close())
	return archive.Bytes(), err
}

// isOurArchive tells from its start whether pack made a file.
func isOurArchive(start []byte) bool {
	zipped, err := gzip.NewReader(bytes.NewReader(start))
	if err != nil {
		return false
	}
	first, err := tar.NewReader(zipped).Next()
	return err == nil && first.ModTime.Equal(sourceDate)
}
