//go:build unix

package action

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
)

// newOrigin has a branch that left main, a pull request's merge of it, and a later commit on main.
func newOrigin(t *testing.T) string {
	dir := t.TempDir()
	shell(t, dir, `git init -q -b main; commit() { git commit -q --allow-empty -m "$1"; git tag "$1"; }
		commit first; commit fork; git checkout -q -b feature; commit one; commit two
		git checkout -q main; commit other; git checkout -q --detach; git merge -q --no-ff -m merge feature
		git update-ref refs/pull/5/merge HEAD; git checkout -q main; commit later; git checkout -q --detach`)
	return dir
}

func pullRequest(t *testing.T, origin, solvebench string) *job {
	return &job{
		checkout: checkOut(t, origin, "refs/pull/5/merge"), cached: solvebench, inputs: map[string]string{},
		event: `{"pull_request": {"number": 5}, "repository": {"default_branch": "main"}}`,
		env:   map[string]string{"GITHUB_REF": "refs/pull/5/merge", "GITHUB_BASE_REF": "main"},
	}
}

func TestNoInputIsPastedIntoAScript(t *testing.T) {
	for _, step := range readDefinition(t).Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression is part of %q", step.Run)
		}
	}
}

func TestAShallowCloneGetsTheBaseOfEachEvent(t *testing.T) {
	origin := newOrigin(t)
	hash := func(name string) string { return shell(t, origin, "git rev-parse "+name) }
	for name, c := range map[string]struct{ ref, baseRef, event, input, want string }{
		"pull request":  {ref: "refs/pull/5/merge", baseRef: "main", want: "other"},
		"push":          {ref: "refs/heads/main", event: `"before": "` + hash("fork") + `",`, want: "fork"},
		"forced push":   {ref: "refs/heads/feature", event: `"forced": true, "before": "1234",`, want: "fork"},
		"new branch":    {ref: "refs/heads/feature", event: `"before": "00000000",`, want: "fork"},
		"merge queue":   {ref: "refs/heads/feature", event: `"merge_group": {"base_sha": "` + hash("one") + `"},`, want: "one"},
		"schedule":      {ref: "refs/heads/main", want: "other"},
		"a tag":         {ref: "refs/heads/feature", input: "first", want: "first"},
		"remote branch": {ref: "refs/heads/feature", input: "origin/main", want: "fork"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := job{
				checkout: checkOut(t, origin, c.ref), event: `{` + c.event + `"repository": {"default_branch": "main"}}`,
				env: map[string]string{"GITHUB_REF": c.ref, "GITHUB_BASE_REF": c.baseRef}, inputs: map[string]string{"base": c.input},
				cached: `echo "meets at $(git merge-base HEAD "${2#--base=}")"`,
			}
			j.run(t)
			j.expect(t, 0, "meets at "+hash(c.want))
		})
	}
}

func TestInputsStayWords(t *testing.T) {
	t.Parallel()
	j := pullRequest(t, newOrigin(t), `printf '<%s>' "$@"; echo "token=$INPUT_TOKEN."`)
	write(t, j.checkout+"/a.go", "")
	j.inputs = map[string]string{
		"bench": `A B"; $(touch ran)`, "packages": "./a/...\n *.go `touch`", "flags": "--budget 30",
		"test-flags": "-short -tags=x", "shard": "1/2", "threshold": "7",
	}
	j.run(t)
	j.expect(t, 0, "<--shard=1/2><--budget><30>", "<--bench=A B\"; $(touch ran)><--threshold=7><./a/...><*.go><`touch`><--><-short><-tags=x>token=.")
	if _, err := os.Stat(j.checkout + "/ran"); err == nil || j.context["steps.prepare.outputs.name"] != "solvebench-1-2" {
		t.Errorf("an input was run, or the name is %q", j.context["steps.prepare.outputs.name"])
	}
}

func TestABadBaseIsRefused(t *testing.T) {
	t.Parallel()
	origin := newOrigin(t)
	for base, want := range map[string]string{"--all": "not a branch, a tag or a commit", "absent": "could not be fetched"} {
		j := pullRequest(t, origin, "exit 0")
		j.inputs["base"] = base
		j.run(t)
		j.expect(t, 2, want)
	}
}

const regression = `echo "### Slower $RANDOM" > "$RESULTS/summary.md"
cat > "$RESULTS/report.json" <<'END'
{"rows": [
 {"package": "m", "benchmark": "Fine", "unit": "sec/op", "verdict": "unchanged", "delta_percent": 1},
 {"package": "m", "benchmark": "Waived", "unit": "sec/op", "verdict": "regressed", "accepted": true, "delta_percent": 90},
 {"package": "m", "benchmark": "New", "unit": "allocs/op", "verdict": "regressed", "delta_percent": null},
 {"package": "m", "benchmark": "Sum/a:b,5%\n::x", "unit": "sec/op", "verdict": "regressed", "delta_percent": 21.44,
  "why": {"lines": [{"file": "old.go", "line": 3}, {"file": "sub/sum.go", "line": 12, "edited": true}]}}]}
END
exit 1`

func TestARegressionIsAnnotatedAndFailsTheLastStep(t *testing.T) {
	t.Parallel()
	j := pullRequest(t, newOrigin(t), regression)
	j.run(t)
	j.expect(t, 1, "::error title=New regressed::New in m is worse in allocs/op.\n"+
		"::error file=sub/sum.go,line=12,title=Sum/a%3Ab%2C5%25%0A%3A%3Ax regressed::Sum/a:b,5%25%0A::x in m is 21.4%25 worse in sec/op.\n")
	if strings.Count(j.log, "::error") != 2 || !strings.HasPrefix(j.summary, "### Slower") {
		t.Errorf("log:\n%s\nsummary:\n%s", j.log, j.summary)
	}
}

func TestAReportWithoutAVerdictIsShownAndFails(t *testing.T) {
	t.Parallel()
	j := pullRequest(t, newOrigin(t), `echo "A doubling was not ruled out" > "$RESULTS/summary.md"
		echo '{"rows": [{"benchmark": "Open", "verdict": "unchanged"}]}' > "$RESULTS/report.json"; exit 2`)
	j.run(t)
	j.expect(t, 2, "::error title=solvebench::There is no verdict")
	if j.summary != "A doubling was not ruled out\n" || j.context["steps.measure.outputs.status"] != "2" {
		t.Errorf("the summary is %q", j.summary)
	}
}

func TestACheckoutWithoutTheChangeIsRefused(t *testing.T) {
	t.Parallel()
	origin := newOrigin(t)
	change := shell(t, origin, "git rev-parse feature")
	for event, status := range map[string]map[string]int{
		`{"pull_request": {"head": {"sha": "` + change + `"}}}`: {"main": 2, "refs/pull/5/merge": 0},
		`{"workflow_run": {"head_sha": "` + change + `"}}`:      {"main": 2},
		`{"issue": {"pull_request": {}}}`:                       {"main": 2},
	} {
		for ref, want := range status {
			j := pullRequest(t, origin, "exit 0")
			j.checkout, j.event, j.env["GITHUB_SHA"] = checkOut(t, origin, ref), event, shell(t, origin, "git rev-parse main")
			j.run(t)
			if j.expect(t, want); strings.Contains(j.log, "lacks the change") != (want == 2) {
				t.Errorf("%s on %s:\n%s", event, ref, j.log)
			}
		}
	}
}

func TestAStoredTokenIsWarnedOfAndTheManualStoresNone(t *testing.T) {
	t.Parallel()
	j := pullRequest(t, newOrigin(t), "exit 0")
	shell(t, j.checkout, "git config http.https://example.com/.extraheader 'AUTHORIZATION: basic x'")
	j.run(t)
	j.expect(t, 0, "persist-credentials: false")
	for _, path := range []string{"../../README.md", "../../docs/ci.md"} {
		if text := read(t, path); strings.Count(text, "uses: actions/checkout") > strings.Count(text, "  persist-credentials: false") {
			t.Errorf("a workflow in %s stores the token", path)
		}
	}
}

func TestNoVerdictFailsAndSaysSo(t *testing.T) {
	t.Parallel()
	j := pullRequest(t, newOrigin(t), "exit 2")
	j.run(t)
	if j.expect(t, 2); !strings.Contains(j.summary, "no verdict") {
		t.Errorf("the summary is %q", j.summary)
	}
}

type comment struct {
	ID   int    `json:"id"`
	Body string `json:"body"`
}

// serveComments stands in for the comments of one pull request. Only "the-token" may write.
func serveComments(t *testing.T, comments *[]comment) string {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /repos/owner/repo/issues/5/comments", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		json.NewEncoder(w).Encode((*comments)[min(100*(page-1), len(*comments)):min(100*page, len(*comments))])
	})
	save := func(w http.ResponseWriter, r *http.Request) {
		var c comment
		json.NewDecoder(r.Body).Decode(&c)
		c.ID, _ = strconv.Atoi(r.PathValue("id"))
		switch {
		case r.Header.Get("Authorization") != "Bearer the-token":
			w.WriteHeader(http.StatusForbidden)
		case len(c.Body) > 65536:
			w.WriteHeader(http.StatusUnprocessableEntity)
		case r.Method == http.MethodPatch:
			(*comments)[c.ID] = c
		default:
			*comments = append(*comments, comment{len(*comments), c.Body})
		}
	}
	mux.HandleFunc("POST /repos/owner/repo/issues/5/comments", save)
	mux.HandleFunc("PATCH /repos/owner/repo/issues/comments/{id}", save)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestOneCommentIsKeptUpToDate(t *testing.T) {
	t.Parallel()
	const others = 130 // more than a page
	var comments []comment
	for id := range others {
		comments = append(comments, comment{id, "> <!-- solvebench:solvebench --> quoted"})
	}
	origin, api := newOrigin(t), serveComments(t, &comments)
	push := func(token, solvebench string) *job {
		j := pullRequest(t, origin, solvebench)
		j.env["GITHUB_API_URL"], j.inputs["comment"], j.inputs["token"] = api, "true", token
		j.run(t)
		return j
	}
	expectLast := func(want string) {
		t.Helper()
		if last := comments[len(comments)-1].Body; len(comments) != others+1 || !strings.Contains(last, want) {
			t.Errorf("%d comments, the last %.200q; want %q", len(comments), last, want)
		}
	}
	push("", regression).expect(t, 1)
	expectLast("### Slower")
	push("", `seq 50000 > "$RESULTS/summary.md"`).expect(t, 0)
	expectLast("cut short here")
	push("of-a-fork", `echo other > "$RESULTS/summary.md"`).expect(t, 0, "::notice title=solvebench::No comment was written")
	expectLast("cut short here")
}

func TestTheHistoryKeepsWhatAnotherJobPushed(t *testing.T) {
	t.Parallel()
	origin := newOrigin(t)
	extend := func(solvebench string) *job {
		j := &job{
			checkout: checkOut(t, origin, "main"), event: `{"repository": {"default_branch": "main"}}`,
			env: map[string]string{"GITHUB_REF": "refs/heads/main"}, inputs: map[string]string{"history-branch": "results"},
			cached: `echo "$1 of $(git rev-list --count HEAD) commits, has $(ls "$3" | xargs)."; cd "$3";` + solvebench,
		}
		j.run(t)
		return j
	}
	extend("touch a").expect(t, 0, "history of 4 commits, has .")
	other := fmt.Sprintf("(cd '%s' && git checkout -q results && touch b && git add b && git commit -qm b && git checkout -q --detach)", origin)
	extend(other+"; touch c; exit 1").expect(t, 1, "has a.")
	if files := shell(t, origin, "git ls-tree --name-only results | xargs"); files != "a b c" {
		t.Errorf("the branch holds %q", files)
	}
}
