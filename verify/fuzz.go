package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"math/rand/v2"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// Fuzz makes f a native fuzz target that checks every solver of the games on each input:
//
//	func FuzzSolvers(f *testing.F) { verify.Fuzz(f, myGame()) }
//
// A game needs what solvebench.Main asks for. A plain `go test` runs a few small inputs.
func Fuzz(f *testing.F, games ...impl.Game) {
	f.Helper()
	if len(games) == 0 {
		f.Fatal("verify.Fuzz needs at least one game")
	}
	games, err := gamekit.CompleteAll(games)
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{"\x00\x01", "\x04\x02\x07\x09", "\x08\x05\x05\x01\x01\x05\x03"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, game := range games {
			if err := checkFuzzed(t.Context(), game, data); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// fuzzedInput decodes the fuzzer's bytes. If the game rejects the result, they seed its generator
// instead, so that a game with strict inputs is still checked.
func fuzzedInput(game impl.Game, data []byte) impl.Input {
	if in := decode(game, data); game.Validate(in) == nil {
		return in
	}
	limits := game.Checks.Random
	limits.MaxSize = min(limits.MaxSize, limits.MinSize+int64(len(data)))
	return game.Checks.Generate(rand.New(rand.NewChaCha8(sha256.Sum256(data))), limits)
}

// checkFuzzed returns the first failure of any solver on the input that the bytes stand for.
func checkFuzzed(ctx context.Context, game impl.Game, data []byte) error {
	in := fuzzedInput(game, data)
	if game.Validate(in) != nil {
		return nil
	}
	// The fuzzer counts a slow input as a failure, so each solver gets only what it takes quickly.
	options := Options{Cases: []impl.Case{{Input: in}}, MaxCost: impl.Cost{Steps: 1e6, Bytes: 64 << 20}}
	for _, solver := range game.Solvers {
		report, err := Run(ctx, game, solver, options)
		if err != nil {
			return err
		}
		if failure := cmp.Or(report.Failure, report.PeerFailure); failure != nil {
			return failure
		}
	}
	return nil
}
