package teach

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/perfect"
)

func playerOf(gameName string, in ...int64) *perfect.Player {
	game, _ := catalog.Find(gameName)
	player, _ := perfect.New(game, in, budget.Default())
	return player
}

func transcript(t *testing.T, player *perfect.Player, side perfect.Side, typed string) string {
	var out strings.Builder
	if err := Play(t.Context(), player, strings.NewReader(typed), &out, PlayOptions{Side: side, Echo: true}); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

func TestTheReviewNamesTheMoveThatMattered(t *testing.T) {
	for _, c := range []struct {
		player      *perfect.Player
		side        perfect.Side
		typed, want string
	}{
		{playerOf("nim", 9), perfect.First, "1\n1\n1\n", "You lose. Move 3 lost the game: at 7 stones you played 1. Play 3 there and you win."},
		{playerOf("nim", 8), perfect.First, "1\n1\n", "it was lost from the start."},
		{playerOf("nim", 8), perfect.Second, "3\n3\n", "You win. Every move of yours was a best one."},
		{playerOf("nim", 9), perfect.First, "2\n", "unfinished. Move 1 lost the game"},
		{playerOf("nim", 5), perfect.First, "2\n", "You lose. Move 1 lost the game"},
		{playerOf("nim", 9), perfect.First, "2\nundo\n1\n3\n3\n", "You win. Every move"},
		{playerOf("stone-game-ii", 1, 1), perfect.First, "1\n", "You draw: you have 1, the solver 1. Move 1 gave up the win"},
		{playerOf("predict-the-winner", 3, 3), perfect.Second, "l\n", "You lose on a tie"},
		{playerOf("predict-the-winner", 2, 1, 9), perfect.First, "2\n1\n", "Move 1 lost the game"},
		{playerOf("predict-the-winner", 9, 1, 1, 2), perfect.First, "l\nr\n", "You win by 7"},
		{playerOf("predict-the-winner", 1, 2, 3, 90), perfect.First, "r\nl\n", "Move 3 was the first to cost points"},
		{playerOf("can-i-win", 2, 9), perfect.First, "1\n", "You draw."},
		{playerOf("can-i-win", 2, 0), perfect.Second, "", "You lose."},
	} {
		if got := transcript(t, c.player, c.side, c.typed); !strings.Contains(got, c.want) {
			t.Errorf("want %q in %q", c.want, got)
		}
	}
}

func TestMovesAsPeopleTypeAndSaveThem(t *testing.T) {
	for _, typed := range []string{
		"left\nleft", " LEFT \n\n Le\n", "1\n233\n", "l\r\nl\r\n", "l\rl\r", "\uFEFFl\nl\n", "１\n２３３\n",
		"\xFF\xFEl\x00\r\x00\n\x00l\x00\r\x00\n\x00", "up\nlefty\n2\nundo\nl\nl\n",
	} {
		if got := transcript(t, playerOf("predict-the-winner", 1, 5, 233, 7), perfect.First, typed); !strings.Contains(got, "You win by 222") {
			t.Errorf("%q: got %q", typed, got)
		}
	}
}

func TestInterruptEndsAWaitForAMove(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	screen, out := io.Pipe()
	go func() {
		for text := make([]byte, 1<<10); ; {
			n, err := screen.Read(text)
			if err != nil {
				return
			}
			if strings.HasPrefix(string(text[:n]), "Your move") {
				cancel()
			}
		}
	}()
	defer out.Close()
	if err := Play(ctx, playerOf("nim", 9), silent, out, PlayOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
