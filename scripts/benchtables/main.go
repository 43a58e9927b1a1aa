// Benchtables prints what `make bench` shows: each game's times, benchstat's comparison of each
// solver with the one before it, and a summary. In GitHub Actions the summary also goes to the
// job's own.
//
// Usage: go run ./scripts/benchtables DETAILS RESULTS
//
// DETAILS is the folder in which scripts/bench.sh has left verify.txt, ladders.txt and bench.json.
// The full tables are added to it as benchstat.txt. RESULTS is only named, as the raw results.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder/suite"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: benchtables DETAILS RESULTS")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Print("benchtables: ", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, details, results string) error {
	var document suite.Document
	text, err := os.ReadFile(filepath.Join(details, "bench.json"))
	if err == nil {
		err = json.Unmarshal(text, &document)
	}
	if err != nil {
		return err
	}
	verified, err := os.ReadFile(filepath.Join(details, "verify.txt"))
	if err != nil {
		return err
	}
	stat, err := newBenchstat(document)
	if err != nil {
		return err
	}
	games := gamesOf(document)
	var full strings.Builder
	for _, g := range games {
		fmt.Println(g.timesText())
		for _, s := range g.steps() {
			whole, err := stat.compare(g.name, s, s.inputs)
			if err != nil {
				return err
			}
			brief, err := stat.compare(g.name, s, s.inputs[max(0, len(s.inputs)-inputsShown):])
			if err != nil {
				return err
			}
			fmt.Fprintf(&full, "%s: %s → %s\n%s\n", g.name, s.from, s.to, whole)
			fmt.Println(withoutNotes(brief))
		}
	}
	if err := files.Save(ctx, filepath.Join(details, "benchstat.txt"), []byte(full.String())); err != nil {
		return err
	}
	s := summary{document: document, games: games, verified: lastLine(string(verified)), details: details, results: results}
	fmt.Print(s.text())
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		return files.Append(ctx, path, []byte(s.markdown()))
	}
	return nil
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}
