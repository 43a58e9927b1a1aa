package sweep

import (
	"embed"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/tuning"
)

//go:embed doc.go sweep.go schedule.go portable.go
var sources embed.FS

// Listings returns the files that a reader needs to follow the method, in the order to read them.
func Listings() []impl.Listing {
	return tuning.Listings(sources, "internal/kernel/sweep", "doc.go", "sweep.go", "schedule.go", "portable.go")
}
