package files

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

// DecodeJSON is [json.Unmarshal] with errors that name the line.
func DecodeJSON[Document any](text []byte, into *Document) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s cannot be this %s", line(mismatch.Offset), cmp.Or(mismatch.Field, "the document"), mismatch.Value)
	}
	return err
}
