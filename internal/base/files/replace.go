package files

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"example.com/solvebench/internal/base/display"
)

// CheckReplaceable returns an error if writing to path would destroy a file that is not an earlier
// output of the same kind, which has all the marks near its start. Kind is such as "a chart".
func CheckReplaceable(path, kind string, marks ...string) error {
	if info, err := os.Stat(path); err != nil || IsStream(path) || info.IsDir() || info.Size() == 0 {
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
	for _, mark := range marks {
		if !bytes.Contains(head, []byte(mark)) {
			return fmt.Errorf("%s is not %s, and would be replaced; move it, or choose another name", display.Printable(path), kind)
		}
	}
	return nil
}
