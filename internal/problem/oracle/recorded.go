package oracle

import (
	"cmp"
	"encoding/binary"

	"example.com/solvebench/impl"
)

// records indexes the game's recorded results.
type records struct {
	byInput map[string]Evidence
	longest int // a longer input need not be made into a key
}

func (o *Oracle) lookUp(in impl.Input) (Evidence, bool) {
	if o.Game.Checks.Recorded == nil {
		return Evidence{}, false
	}
	if o.recorded == nil {
		o.recorded = &records{byInput: map[string]Evidence{}}
		for known := range o.Game.Checks.Recorded {
			if result, ok := Expected(known); ok {
				o.recorded.byInput[keyOf(known.Input)] = Evidence{result, cmp.Or(known.Source, "the recorded result")}
				o.recorded.longest = max(o.recorded.longest, len(known.Input))
			}
		}
	}
	if len(in) > o.recorded.longest {
		return Evidence{}, false
	}
	evidence, ok := o.recorded.byInput[keyOf(in)]
	return evidence, ok
}

// Expected returns the result that a case states, and false if it states none.
func Expected(given impl.Case) (impl.Result, bool) {
	if given.Value != nil {
		return impl.Result{Value: *given.Value}, true
	}
	return impl.Result{Answer: given.Answer}, given.Answer != ""
}

func keyOf(in impl.Input) string {
	var key []byte
	for _, number := range in {
		key = binary.AppendVarint(key, number)
	}
	return string(key)
}
