//go:build unix

package action

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/solvebench/internal/base/testenv"
)

type definition struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			ID, If, Run, Uses string
			Env, With         map[string]string
			Dir               string `yaml:"working-directory"`
		}
	}
}

func readDefinition(t *testing.T) (action definition) {
	if err := yaml.Unmarshal([]byte(read(t, "../../action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	return action
}

// A job stands in for GitHub's runner. It runs the steps of action.yml in a checkout.
type job struct {
	checkout string
	event    string // JSON
	env      map[string]string
	inputs   map[string]string
	cached   string // a script that the cache holds as solvebench; without one, the real program is built

	status       int
	log, summary string
	context      map[string]string // the values of expressions
}

var expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)

func (j *job) run(t *testing.T) {
	t.Helper()
	for _, program := range []string{"bash", "git", "jq", "curl"} {
		testenv.Program(t, program)
	}
	action, temp := readDefinition(t), t.TempDir()
	root, _ := filepath.Abs("../..")
	j.context = map[string]string{"github.token": "the-token", "steps.restore.outputs.cache-hit": "false"}
	value := func(name string) string {
		text, known := j.context[name]
		if !known && name != "steps.fetch.outputs.base" { // which a history does without
			t.Fatalf("nothing sets %s\n%s", name, j.log)
		}
		return text
	}
	expand := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(e string) string { return value(strings.Fields(e)[1]) })
	}
	for name, input := range action.Inputs {
		j.context["inputs."+name] = cmp.Or(j.inputs[name], expand(input.Default))
	}
	write(t, temp+"/event.json", j.event)
	write(t, temp+"/summary.md", "")
	for _, step := range action.Runs.Steps {
		if words := strings.Fields(step.If); len(words) > 0 && (value(words[0]) == strings.Trim(words[2], "'")) != (words[1] == "==") {
			continue
		}
		if strings.HasPrefix(step.Uses, "actions/cache/restore") && j.cached != "" {
			write(t, expand(step.With["path"])+"/solvebench", "#!/bin/bash\n"+j.cached)
			j.context["steps.restore.outputs.cache-hit"] = "true"
		}
		if step.Run == "" {
			continue
		}
		env := map[string]string{
			"GITHUB_ACTION_PATH": root, "GITHUB_EVENT_PATH": temp + "/event.json", "GITHUB_OUTPUT": temp + "/output",
			"GITHUB_STEP_SUMMARY": temp + "/summary.md", "GITHUB_REPOSITORY": "owner/repo", "GITHUB_RUN_ID": "7",
			"GITHUB_SERVER_URL": "https://example.com", "GITHUB_BASE_REF": "", "GITHUB_API_URL": "",
			"GITHUB_WORKSPACE": j.checkout, "RUNNER_TEMP": temp, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "NO_PROXY": os.Getenv("NO_PROXY") + ",127.0.0.1",
		}
		maps.Copy(env, j.env)
		for name, text := range step.Env {
			env[name] = expand(text)
		}
		write(t, env["GITHUB_OUTPUT"], "")
		var log bytes.Buffer
		cmd := exec.Command("bash", "-eo", "pipefail", "-c", step.Run)
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Join(j.checkout, expand(step.Dir)), gitEnv(), &log, &log
		for name, text := range env {
			cmd.Env = append(cmd.Env, name+"="+text)
		}
		cmd.Run()
		j.status, j.log, j.summary = cmd.ProcessState.ExitCode(), j.log+log.String(), read(t, temp+"/summary.md")
		if j.status != 0 {
			return
		}
		for line := range strings.Lines(read(t, env["GITHUB_OUTPUT"])) {
			name, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
			j.context["steps."+step.ID+".outputs."+name] = text
		}
	}
}

func (j *job) expect(t *testing.T, status int, logged ...string) {
	t.Helper()
	if j.status != status {
		t.Fatalf("the job ended with %d, want %d:\n%s", j.status, status, j.log)
	}
	for _, text := range logged {
		if !strings.Contains(j.log, text) {
			t.Errorf("the log lacks %q:\n%s", text, j.log)
		}
	}
}

func gitEnv() []string {
	return append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test",
		"GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
}

// shell runs commands in dir, and returns what they print.
func shell(t *testing.T, dir, commands string) string {
	t.Helper()
	cmd := exec.Command("bash", "-ec", commands)
	cmd.Dir, cmd.Env = dir, gitEnv()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", commands, err, out)
	}
	return strings.TrimSpace(string(out))
}

// checkOut makes a clone of depth 1, as actions/checkout does.
func checkOut(t *testing.T, origin, ref string) string {
	dir := t.TempDir()
	shell(t, dir, "git init -q && git remote add origin 'file://"+origin+"' && git fetch -q --depth=1 origin "+ref+" && git checkout -q FETCH_HEAD")
	return dir
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
}
