package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
)

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print one JSON document")
}

func printJSON[Document any](cmd *cobra.Command, document Document) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// printNote tells the user something that is not part of the result.
func printNote(cmd *cobra.Command, note string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "note:", note)
}
