package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
)

const repository = "../.."

func eachDoc(t *testing.T, test func(t *testing.T, path, text string)) {
	paths, _ := filepath.Glob(repository + "/docs/*.md")
	for _, path := range append(paths, repository+"/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path, string(text))
		})
	}
}

func codeBlocks(text, language string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^ *```"+language+"\n(.*?)^ *```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, strings.ReplaceAll(match[1], "\\\n", ""))
	}
	return blocks
}

// The commands of these pages measure for seconds, so docs_tools_test.go runs them.
var timedPages = []string{"growth.md", "lesson.md", "report.md"}

func TestDocsShowRealOutput(t *testing.T) { expectRealOutput(t, false) }

// In a console block, the lines shown under a command must appear in its output, in order. An
// ellipsis stands for any text, and "# exits N" gives a status other than 0.
func expectRealOutput(t *testing.T, timed bool) {
	eachDoc(t, func(t *testing.T, path, text string) {
		if slices.Contains(timedPages, filepath.Base(path)) != timed {
			return
		}
		dir := t.TempDir()
		for _, block := range codeBlocks(text, "console") {
			for _, session := range regexp.MustCompile(`(?m)^ *\$ `).Split(block, -1)[1:] {
				command, shown, _ := strings.Cut(session, "\n")
				expectShown(t, command, runShown(t, dir, command), shown)
			}
		}
	})
}

func runShown(t *testing.T, dir, command string) string {
	line, comment, _ := strings.Cut(command, " #")
	want, _ := strconv.Atoi(strings.TrimPrefix(comment, " exits "))
	words, err := shellquote.Split(line)
	if err != nil || words[0] != "solvebench" {
		t.Fatalf("cannot run %q: %v", command, err)
	}
	var out bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...) // TestMain has put it on the PATH
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &out
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != want {
		t.Errorf("%s: %v\n%s", command, err, &out)
	}
	return out.String()
}

func expectShown(t *testing.T, command, output, shown string) {
	squeeze := func(text string) string { return regexp.MustCompile(` +`).ReplaceAllString(text, " ") }
	rest := squeeze(output)
	for line := range strings.Lines(shown) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(squeeze(strings.TrimSpace(line))), "…", ".*?")
		found := regexp.MustCompile(pattern).FindStringIndex(rest)
		if found == nil {
			t.Errorf("%s does not print %q here:\n%s", command, line, output)
			return
		}
		rest = rest[found[1]:]
	}
}

// Commands in other blocks take too long to run here, or need files or a person.
func TestDocsNameRealCommandsFlagsAndTargets(t *testing.T) {
	makefile, _ := os.ReadFile(repository + "/Makefile")
	eachDoc(t, func(t *testing.T, _, text string) {
		for line := range strings.Lines(strings.Join(codeBlocks(text, "sh"), "")) {
			line, _, _ = strings.Cut(line, " #")
			words, _ := shellquote.Split(regexp.MustCompile(` [|>&;].*`).ReplaceAllString(line, ""))
			if len(words) > 1 && words[0] == "make" && !bytes.Contains(makefile, []byte("\n"+words[1]+":")) {
				t.Errorf("no such target: %s", line)
			}
			if len(words) > 1 && words[0] == "solvebench" {
				if err := parseOnly(words[1:]); err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	})
}

func parseOnly(args []string) error {
	root := NewRootCommand()
	root.InitDefaultCompletionCmd()
	cmd, rest, err := root.Find(shieldNegativeNumbers(root, args))
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestDocsLinkToRealFiles(t *testing.T) {
	eachDoc(t, func(t *testing.T, path, text string) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}
