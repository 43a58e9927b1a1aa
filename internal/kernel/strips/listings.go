package strips

import (
	"embed"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/tuning"
)

//go:embed doc.go strips.go portable.go
var sources embed.FS

// Listings returns the files that a reader needs to follow the method, in the order to read them.
func Listings() []impl.Listing {
	return tuning.Listings(sources, "internal/kernel/strips", "doc.go", "strips.go", "portable.go")
}
