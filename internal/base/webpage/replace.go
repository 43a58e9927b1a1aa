package webpage

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// policyStart begins the policy of every page that any release has written.
const policyStart = `<meta http-equiv="Content-Security-Policy" content="default-src 'none';`

// CheckReplaceable returns an error if writing a page to path would destroy a file that is not an
// earlier page of the same kind: one in this frame whose title starts with title.
func CheckReplaceable(path, title string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // nothing can be lost, and any other trouble shows when it is written
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	const headLength = 4 << 10
	head, err := io.ReadAll(io.LimitReader(file, headLength))
	if err != nil {
		return err
	}
	if !bytes.Contains(head, []byte(policyStart)) || !bytes.Contains(head, []byte("<title>"+title)) {
		return fmt.Errorf("%s is not a page of %s, and would be replaced; move it, or give -o another name", path, title)
	}
	return nil
}
