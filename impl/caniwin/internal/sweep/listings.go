package sweep

import (
	_ "embed"

	"example.com/solvebench/impl"
)

// Strings, unlike an embed.FS, are not copied each time that the catalog is built.
var (
	//go:embed doc.go
	docSource string
	//go:embed sweep.go
	sweepSource string
	//go:embed schedule.go
	scheduleSource string
	//go:embed portable.go
	portableSource string
)

// Listings returns the files that a reader needs to follow the method, in the order to read them.
func Listings() []impl.Listing {
	const dir = "impl/caniwin/internal/sweep/"
	return []impl.Listing{
		{File: dir + "doc.go", Source: docSource},
		{File: dir + "sweep.go", Source: sweepSource},
		{File: dir + "schedule.go", Source: scheduleSource},
		{File: dir + "portable.go", Source: portableSource},
	}
}
