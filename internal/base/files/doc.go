// Package files reads text as editors, shells and spreadsheets save it, and owns the outputs of
// every command. A command calls [CheckOutputs] before its work, so that it neither destroys an
// input nor finds out too late that it cannot save. It then calls [Save] before it prints.
package files
