// Package files reads text as editors, shells and spreadsheets save it, and writes a file so that
// it is either whole or left as it was.
package files
