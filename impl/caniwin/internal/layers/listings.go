package layers

import (
	_ "embed"

	"example.com/solvebench/impl"
)

// Strings, unlike an embed.FS, are not copied each time that the catalog is built.
var (
	//go:embed doc.go
	docSource string
	//go:embed layers.go
	layersSource string
	//go:embed endgame.go
	endgameSource string
	//go:embed rank.go
	rankSource string
)

// Listings returns the files that a reader needs to follow the method, in the order to read them.
func Listings() []impl.Listing {
	const dir = "impl/caniwin/internal/layers/"
	return []impl.Listing{
		{File: dir + "doc.go", Source: docSource},
		{File: dir + "layers.go", Source: layersSource},
		{File: dir + "endgame.go", Source: endgameSource},
		{File: dir + "rank.go", Source: rankSource},
	}
}
