//go:build unix && tools

package action

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/config"
)

// propose makes a pull request of what the commands change.
func propose(t *testing.T, origin, commands string) {
	shell(t, origin, "git checkout -q --detach; "+commands+"; git add -A; git commit -qm change; git update-ref refs/pull/5/merge HEAD")
}

// exportBase runs the job, and then copies the base as the gate does, with the remote out of reach.
func exportBase(t *testing.T, j *job, origin string) string {
	t.Helper()
	j.run(t)
	j.expect(t, 0)
	if err := os.Rename(origin, filepath.Join(t.TempDir(), "gone")); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "base")
	if err := (checkout.Repository{Root: j.checkout}).Export(t.Context(), j.context["steps.fetch.outputs.base"], dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func expectFiles(t *testing.T, dir, want string) {
	t.Helper()
	got := shell(t, dir, `for file in $(find . -type f ! -name '.*' | LC_ALL=C sort); do echo "${file#./}=$(head -n 1 "$file" | cut -c -7)"; done | xargs`)
	if got != want {
		t.Errorf("the base has %q; want %q", got, want)
	}
}

func TestToolsOnlyTheChangesOwnTrailersCountInAShallowClone(t *testing.T) {
	t.Parallel()
	origin := t.TempDir()
	shell(t, origin, `git init -q -b main; commit() { git commit -q --allow-empty -m "$1"; }
		commit first; commit "Accept-Slowdown: Old"; git checkout -q -b feature; commit "Accept-Slowdown: New"
		git checkout -q main; for i in $(seq 105); do commit "$i"; done
		git checkout -q --detach; git merge -q --no-ff -m merge feature; git update-ref refs/pull/5/merge HEAD`)
	j := pullRequest(t, origin, "exit 0")
	expect := func(want string, warnings int) {
		t.Helper()
		waivers, warned, err := config.ReadWaivers(t.Context(), checkout.Repository{Root: j.checkout}.Git, "HEAD^", "HEAD")
		var got []string
		for _, waiver := range waivers {
			got = append(got, waiver.Pattern.String())
		}
		if err != nil || strings.Join(got, " ") != want || len(warned) != warnings {
			t.Errorf("got %q, %q, %v; want %q and %d warnings", got, warned, err, want, warnings)
		}
	}
	shell(t, j.checkout, "git fetch -q --depth=100 origin refs/pull/5/merge")
	expect("", 2)
	j.run(t)
	expect("New", 0)
}

func TestToolsAWorkspaceOfAnotherUser(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can give a folder to another user")
	}
	j := pullRequest(t, newOrigin(t), "git status")
	shell(t, j.checkout, "chown 1001 .")
	j.run(t)
	j.expect(t, 0)
	j.env["GITHUB_WORKSPACE"] = t.TempDir()
	j.run(t)
	j.expect(t, 2, "dubious ownership", "safe.directory")
}

func TestToolsTheBasesCommitOfASubmoduleIsFetched(t *testing.T) {
	t.Parallel()
	const git = "git -c protocol.file.allow=always"
	origin, library := t.TempDir(), t.TempDir()
	shell(t, library, "git init -q; echo old > a; git add a; git commit -qm old")
	shell(t, origin, "git init -q -b main; "+git+" submodule -q add 'file://"+library+"' 'lib'; git commit -qm base")
	shell(t, library, "echo new > a; git commit -qam new")
	propose(t, origin, "git -C lib pull -q")
	clone := func() *job {
		j := pullRequest(t, origin, `git -C lib rev-list --count HEAD | sed 's/^/library commits: /'`)
		shell(t, j.checkout, git+" submodule -q update --init --depth=1")
		j.env["GIT_ALLOW_PROTOCOL"] = "file"
		return j
	}
	history := clone()
	history.event, history.env["GITHUB_REF"] = `{"repository": {"default_branch": "main"}}`, "refs/heads/main"
	history.inputs["history-branch"] = "results"
	history.run(t)
	history.expect(t, 0, "library commits: 2")
	expectFiles(t, exportBase(t, clone(), origin), "lib/a=old")
}

func TestToolsTheBaseIsAsSparseAsTheCheckout(t *testing.T) {
	t.Parallel()
	origin := t.TempDir()
	shell(t, origin, `git init -q -b main; git config uploadpack.allowFilter true; mkdir in out gone
		for file in in/changed in/removed in/same out/changed out/removed out/same gone/removed; do echo "$file" > "$file"; done
		git add .; git commit -qm base`)
	propose(t, origin, "echo new > in/changed; echo newer > out/changed; rm */removed")
	j := pullRequest(t, origin, "exit 0")
	j.checkout = t.TempDir()
	shell(t, j.checkout, "git init -q; git remote add origin 'file://"+origin+`'
		git fetch -q --depth=1 --filter=blob:none origin refs/pull/5/merge; git sparse-checkout set in; git checkout -q FETCH_HEAD`)
	expectFiles(t, exportBase(t, j, origin), "in/changed=in/chan in/removed=in/remo in/same=in/same")
	if missing := shell(t, j.checkout, "git rev-list --objects --missing=print HEAD | grep -c '^?'"); missing != "5" {
		t.Errorf("%s files were left unfetched; want the 5 outside the checkout", missing)
	}
}

func TestToolsTheBaseHasWhatTheCheckoutHasOfGitLFS(t *testing.T) {
	testenv.Program(t, "git-lfs")
	for pull, want := range map[string]string{
		"git lfs install --local":                                     "changed.bin=version removed.bin=version same.bin=version",
		"git lfs install --local --skip-smudge; git lfs pull":         "changed.bin=changed removed.bin=removed same.bin=same.bi",
		"git lfs install --local; git lfs pull --include=changed.bin": "changed.bin=changed removed.bin=removed same.bin=version",
		"git lfs install --local; git lfs pull --include=same.bin":    "changed.bin=version removed.bin=removed same.bin=same.bi",
	} {
		t.Run(pull, func(t *testing.T) {
			t.Parallel()
			origin := t.TempDir()
			shell(t, origin, `git init -q -b main; git lfs install --local; git lfs track '*.bin'
				for file in changed.bin removed.bin same.bin; do echo "$file" > "$file"; done; git add .; git commit -qm base`)
			propose(t, origin, "echo new > changed.bin; rm removed.bin")
			j := pullRequest(t, origin, "exit 0")
			shell(t, j.checkout, pull)
			expectFiles(t, exportBase(t, j, origin), want)
		})
	}
}
