package catalog

import "testing"

func TestEachEntryHasTheNameOfItsGame(t *testing.T) {
	for _, entry := range entries {
		if game, err := Find(entry.name); err != nil || game.Name != entry.name {
			t.Errorf("the entry %q gives the game %q, error %v", entry.name, game.Name, err)
		}
	}
}
