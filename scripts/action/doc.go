// Package action has only tests, for the shell scripts beside it. Each script is one step of the
// composite GitHub Action in action.yml at the root.
package action
