package layers

import (
	"embed"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/tuning"
)

//go:embed doc.go layers.go endgame.go rank.go
var sources embed.FS

// Listings returns the files that a reader needs to follow the method, in the order to read them.
func Listings() []impl.Listing {
	return tuning.Listings(sources, "internal/kernel/layers", "doc.go", "layers.go", "endgame.go", "rank.go")
}
