package cli

import "testing"

func TestACommandThatIsNamedIsBuiltAlone(t *testing.T) {
	for _, c := range commands {
		if built := newRoot(c.name).Commands(); len(built) != 1 || built[0].Name() != c.name {
			t.Errorf("%s: got %d commands, the first of them %s", c.name, len(built), built[0].Name())
		}
	}
	if built := newRoot("help").Commands(); len(built) != len(commands) {
		t.Errorf("help gets %d of the %d commands", len(built), len(commands))
	}
}
