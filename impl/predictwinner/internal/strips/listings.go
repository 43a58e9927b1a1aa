package strips

import (
	_ "embed"

	"example.com/solvebench/impl"
)

// Strings, unlike an embed.FS, are not copied each time that the catalog is built.
var (
	//go:embed doc.go
	docSource string
	//go:embed strips.go
	stripsSource string
	//go:embed portable.go
	portableSource string
)

// Listings returns the files that a reader needs to follow the method, in the order to read them.
func Listings() []impl.Listing {
	const dir = "impl/predictwinner/internal/strips/"
	return []impl.Listing{
		{File: dir + "doc.go", Source: docSource},
		{File: dir + "strips.go", Source: stripsSource},
		{File: dir + "portable.go", Source: portableSource},
	}
}
