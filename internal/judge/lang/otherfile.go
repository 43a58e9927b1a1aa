package lang

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/files"
)

// otherFiles describes how a solution can depend on the rest of its project. Python and Node.js can
// load a neighbouring file as it is. Otherwise the judge builds only the solution's file, and the
// toolchain's message would blame a missing package or a typing error.
type otherFiles struct {
	// unknown matches the toolchain's complaint about a name or a module that it cannot find. Its
	// groups capture the name, if the complaint has one.
	unknown pattern
	// imports matches an import of the project's own code. Its groups capture something only if the
	// import brings in names without listing them.
	imports pattern
	// isLibrary, if set, matches those of these imports that are of the standard library after all.
	isLibrary pattern
	// find, if set, returns the path of a file that provides a name without such an import, or "".
	find func(b *build, name string) string
}

// blameOtherFile returns an [*Unusable] that names the line and the cause, if err comes from code that
// is in another file. It returns any other error as it is.
func (b *build) blameOtherFile(err error) error {
	if err == nil || b.language.otherFiles.unknown == nil {
		return err
	}
	names := capturedNames(b.language.otherFiles.unknown(), err.Error())
	if names == nil {
		return err
	}
	mention := regexp.MustCompile(`(?:^|\W)(` + regexp.QuoteMeta(names[0]) + `)(?:\W|$)`)
	cause := b.importCause(func(statement string, _ bool) bool { return names[0] == "" || mention.MatchString(statement) })
	refusal, isRefusal := errors.AsType[*Unusable](err)
	if cause == "" && isRefusal && names[0] != "" { // a crash stays the solution's own, unless an import lists the name
		cause = b.useCause(names[0], mention)
	}
	if cause == "" {
		return err
	}
	blamed := unusable("%s; the judge does not load that file, so copy the code that it needs into this one", cause)
	if isRefusal && refusal.Reason == doesNotCompile {
		blamed.Detail = refusal.Detail
	}
	return blamed
}

// importCause describes the first import of the project's code that matches, or returns "".
func (b *build) importCause(matches func(statement string, isWildcard bool) bool) string {
	imports, isLibrary := b.language.otherFiles.imports(), b.language.otherFiles.isLibrary
	code := b.language.syntax.mask(b.whole)
	for _, at := range imports.FindAllStringIndex(b.whole, -1) {
		statement, inComment := b.whole[at[0]:at[1]], strings.TrimSpace(code[at[0]:at[1]]) == ""
		if inComment || isLibrary != nil && isLibrary().MatchString(statement) {
			continue
		}
		if matches(statement, strings.Join(capturedNames(imports, statement), "") != "") {
			return fmt.Sprintf("line %d imports another file, with `%s`", lineAt(b.whole, at[0]), strings.Join(strings.Fields(statement), " "))
		}
	}
	return ""
}

// useCause describes the first use of a name that no import lists, and where it may come from. It
// returns "" if nothing suggests another file.
func (b *build) useCause(name string, mention *regexp.Regexp) string {
	code, uses := b.language.syntax.mask(b.whole), mention.FindAllStringSubmatchIndex(b.whole, -1)
	first := slices.IndexFunc(uses, func(at []int) bool { return code[at[2]] != ' ' }) // outside a comment
	if first < 0 {
		return ""
	}
	line := lineAt(b.whole, uses[first][2])
	if find := b.language.otherFiles.find; find != nil {
		if path := find(b, name); path != "" {
			return fmt.Sprintf("line %d uses %s, which is in %s", line, name, path)
		}
	}
	if wildcard := b.importCause(func(_ string, isWildcard bool) bool { return isWildcard }); wildcard != "" {
		return fmt.Sprintf("line %d uses %s, which this file does not define, and %s", line, name, wildcard)
	}
	return ""
}

// findInPackage returns a file in the solution's folder that defines name at its top level. In Go and
// Java, such a name needs no import.
func (b *build) findInPackage(name string) string {
	folder, grammar := filepath.Dir(b.path), b.language.syntax
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || entry.Name() == filepath.Base(b.path) || filepath.Ext(entry.Name()) != b.language.extensions[0] {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		source, _, _ := readSource(path)
		if strings.Contains(source, name) && slices.ContainsFunc(grammar.parts(source), func(p part) bool { return slices.Contains(p.defines, name) }) {
			return path
		}
	}
	return ""
}

// findModule returns the file or the package that a module's name stands for, in the solution's
// folder or in one above it, which may be the root of the project.
func (b *build) findModule(name string) string {
	for folder := b.folder(); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		path := filepath.Join(folder, name)
		entries, _ := os.ReadDir(path)
		for _, extension := range b.language.extensions {
			if _, err := os.Stat(path + extension); err == nil && !files.Same(path+extension, b.path) {
				return path + extension
			}
			if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == extension }) {
				return path
			}
		}
	}
	return ""
}
