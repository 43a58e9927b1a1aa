//go:build tools

package page

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/testenv"
)

func TestToolsSavingInFirefox(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	if err := os.WriteFile(path, render(t, sampleRun(game(t, "nim"))).HTML, 0o666); err != nil {
		t.Fatal(err)
	}
	browser := startFirefox(t, ctx, dir)
	browser.call("WebDriver:NewSession", nil)
	browser.call("WebDriver:Navigate", map[string]string{"url": (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()})
	expectSaving(t, ctx, dir, func(button string) {
		var found struct{ Value map[string]string }
		json.Unmarshal(browser.call("WebDriver:FindElement", map[string]string{"using": "css selector", "value": button}), &found)
		for _, id := range found.Value {
			browser.call("WebDriver:ElementClick", map[string]string{"id": id})
		}
	})
	browser.call("Marionette:Quit", nil)
}

// firefox speaks Marionette, the browser's own remote protocol, which needs no separate driver.
// Each message is JSON after its length and a colon.
type firefox struct {
	t       *testing.T
	conn    net.Conn
	replies *bufio.Reader
}

// The browser picks a free port, looks up no host, and saves downloads without showing them.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.viewableInternally.enabledTypes", "");
user_pref("browser.download.alwaysOpenPanel", false);
`

func startFirefox(t *testing.T, ctx context.Context, downloads string) firefox {
	program, profile := testenv.Program(t, "firefox-esr", "firefox"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxSettings, downloads), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { // a browser that was told to quit must finish with its profile first
		defer time.AfterFunc(20*time.Second, func() { cmd.Process.Kill() }).Stop()
		cmd.Wait()
	})
	var port []byte
	for ; len(port) == 0 && ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	deadline, _ := ctx.Deadline()
	conn.SetDeadline(deadline)
	f := firefox{t, conn, bufio.NewReader(conn)}
	f.read() // its greeting
	return f
}

func (f firefox) read() []byte {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		f.t.Fatal(err)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(f.replies, message); err != nil {
		f.t.Fatal(err)
	}
	return message
}

func (f firefox) call(command string, parameters map[string]string) json.RawMessage {
	if parameters == nil {
		parameters = map[string]string{}
	}
	message, _ := json.Marshal([]any{0, 1, command, parameters})
	fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	var reply [4]json.RawMessage // its kind, its number, an error and a result
	if err := json.Unmarshal(f.read(), &reply); err != nil || string(reply[2]) != "null" {
		f.t.Fatalf("%s: %v %s", command, err, reply[2])
	}
	return reply[3]
}
