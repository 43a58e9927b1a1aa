package samecode

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/regress/gate/samecode/object"
)

// compareSettings covers what reaches a binary through the linker alone, such as the GODEBUG
// defaults that follow from go.mod.
func compareSettings(base, head Side, files *Files) error {
	before, beforeErr := settingsOf(base)
	after, afterErr := settingsOf(head)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return err
	}
	// Older releases of Go record no settings in a test binary. Both sides get the same flags, which leaves GODEBUG.
	if before["-compiler"] == "" {
		if i := slices.IndexFunc(files.changes, files.maySetGODEBUG); i >= 0 {
			return fmt.Errorf("%s changed, and may set GODEBUG", files.changes[i].Name)
		}
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))) {
		if before[key] != after[key] {
			return fmt.Errorf("the build setting %s changed", key)
		}
	}
	return nil
}

func (f *Files) maySetGODEBUG(change Change) bool {
	if name := path.Base(change.Name); path.Ext(name) != ".go" {
		return name == "go.mod" || name == "go.work"
	}
	return slices.ContainsFunc([]string{f.root, f.headRoot}, func(root string) bool {
		text, _ := os.ReadFile(filepath.Join(root, change.Name))
		return bytes.Contains(text, []byte("//go:debug"))
	})
}

func settingsOf(side Side) (map[string]string, error) {
	info, err := buildinfo.ReadFile(side.Binary.Path)
	if err != nil {
		return nil, err
	}
	settings := map[string]string{"toolchain": info.GoVersion}
	for _, setting := range info.Settings {
		if !strings.HasPrefix(setting.Key, "vcs") {
			settings[setting.Key] = strings.ReplaceAll(setting.Value, side.Root, "")
		}
	}
	return settings, nil
}

// cgoHash is the hash of a package's source, comments included, in the names that cgo makes.
var cgoHash = regexp.MustCompile(`(_cgo(?:exp)?_)[0-9a-f]{12}_`)

func withoutCgoHash(text string) string {
	if !strings.Contains(text, "_cgo") {
		return text
	}
	return cgoHash.ReplaceAllString(text, "$1")
}

// foreignDigest covers a package's C code, less the debug information where it can tell that apart.
func foreignDigest(archive object.Archive, root string) digest {
	hash := sha256.New()
	fmt.Fprintln(hash, withoutCgoHash(strings.ReplaceAll(archive.Directives, root, "")))
	for _, data := range archive.Foreign {
		file, err := elf.NewFile(bytes.NewReader(data))
		if err != nil {
			hash.Write(data)
			continue
		}
		for _, section := range file.Sections {
			if !strings.Contains(section.Name, "debug_") {
				content, _ := section.Data() // a section of zeros has none
				fmt.Fprintf(hash, "%s %d %q\n", section.Name, section.Size, withoutCgoHash(string(content)))
			}
		}
	}
	return digest(hash.Sum(nil))
}

// foreignInputs are the files that a C compiler or linker can read without the go command's knowing.
var foreignInputs = []string{".a", ".o", ".so", ".dylib", ".dll", ".lib", ".h", ".hh", ".hpp", ".inc", ".c", ".cc", ".cpp"}

// compareForeignCode does not follow calls within C, so any change there affects every benchmark.
func compareForeignCode(before, after *program, files *Files) error {
	if !maps.Equal(before.foreign, after.foreign) {
		return errors.New("its cgo code or the flags for that code changed")
	}
	isInput := func(change Change) bool { return slices.Contains(foreignInputs, path.Ext(change.Name)) }
	if i := slices.IndexFunc(files.changes, isInput); i >= 0 && len(before.foreign) > 0 {
		return fmt.Errorf("%s changed, and C code may use it", files.changes[i].Name)
	}
	return nil
}
