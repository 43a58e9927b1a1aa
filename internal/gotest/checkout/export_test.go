package checkout

import (
	"os"
	"path/filepath"
	"testing"
)

func TestExportHasPinnedSubmodulesAndIsAsSparseAsTheCheckout(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	outer := Repository{Root: t.TempDir()}
	inner := Repository{Root: filepath.Join(outer.Root, "inner")}
	must := func(_ string, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	commit := func(r Repository, file, text string) {
		must("", os.MkdirAll(filepath.Dir(filepath.Join(r.Root, file)), 0o777))
		must("", os.WriteFile(filepath.Join(r.Root, file), []byte(text), 0o666))
		must(r.Git(t.Context(), "init"))
		must(r.Git(t.Context(), "add", "."))
		must(r.Git(t.Context(), "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", text))
	}
	commit(inner, "a", "pinned")
	commit(outer, "hidden/b", "sparse")
	commit(inner, "a", "later")
	must(outer.Git(t.Context(), "sparse-checkout", "set", "other"))

	dir := filepath.Join(t.TempDir(), "base")
	must("", outer.Export(t.Context(), "HEAD", dir))
	for file, want := range map[string]string{"inner/a": "pinned", "hidden/b": ""} {
		if got, err := os.ReadFile(filepath.Join(dir, file)); string(got) != want {
			t.Errorf("%s: got %q, %v", file, got, err)
		}
	}
}
