package judge

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
)

// Class lists the solutions in a folder and its subfolders, by name, and apart from them the
// other files. It passes over what is hidden or made by tools. A stated language settles
// the version of the files that are in it.
func Class(folder string, stated *lang.Language) (submissions []Submission, others []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX" || entry.Name() == "__pycache__" || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err == nil && entry.IsDir():
		case err == nil && lang.Of(name) != nil && !isSpecial(filepath.Join(folder, name)):
			submissions = append(submissions, Submission{Name: name, Path: filepath.Join(folder, name), Language: lang.Of(name).Narrowed(stated)})
		default:
			others = append(others, name)
		}
		return nil
	})
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the folder %s: %w", folder, err)
	}
	if submissions == nil {
		return nil, nil, fmt.Errorf("the folder %s has no file ending in %s", folder, lang.Extensions)
	}
	return submissions, others, nil
}

// isSpecial tells a pipe or a device, which could keep a reader waiting for ever.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// RunClass judges solutions on the same cases, jobs of them at once. It then times the accepted
// ones on the largest workload, one by one so that they do not disturb each other.
func RunClass(ctx context.Context, game impl.Game, submissions []Submission, options Options, jobs int) ([]Result, error) {
	exam, err := newExam(ctx, game, options)
	if err != nil {
		return nil, err
	}
	var done atomic.Int64 // in fifths of a solution, since timing takes the last fifth
	sessions := make([]*session, len(submissions))
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, submission := range submissions {
		own := options
		if options.Progress != nil {
			own.Progress = func(_, _ int, _ string) {
				options.Progress(int(done.Load()), 5*len(submissions), submission.Name)
			}
		}
		group.Go(func() error {
			sessions[i] = exam.begin(ctx, submission, own)
			if options.Claim != nil {
				sessions[i].count(ctx)
			}
			done.Add(4)
			return nil
		})
	}
	group.Wait()
	results := make([]Result, len(sessions))
	for i, s := range sessions {
		s.finish(ctx, false)
		s.close()
		results[i], err = s.Result, cmp.Or(err, s.fatal(ctx))
		done.Add(1)
	}
	return results, err
}
