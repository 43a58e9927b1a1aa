// Package contract has only tests. They pin what programs written against a release rely on, so
// that it cannot change by accident. A line of testdata may be added, but never changed or removed.
// One more test states the floors, which say what each package may import.
package contract
