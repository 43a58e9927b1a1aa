package tuning

import (
	"embed"
	"path"

	"example.com/solvebench/impl"
)

// Listings reads the named files of an engine from sources, the embedded files of the folder dir.
// A wrong name leaves its Source empty.
func Listings(sources embed.FS, dir string, names ...string) []impl.Listing {
	listings := make([]impl.Listing, len(names))
	for i, name := range names {
		text, _ := sources.ReadFile(name)
		listings[i] = impl.Listing{File: path.Join(dir, name), Source: string(text)}
	}
	return listings
}
