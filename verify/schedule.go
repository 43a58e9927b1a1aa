package verify

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
)

// mode is a set of kinds of run.
type mode int

const (
	byCost    mode = 1 << iota // estimates of cost size the work
	byClock                    // a TimeBudget does
	withCases                  // only Options.Cases are checked
	tuned                      // by cost, of a solver that states its thresholds
)

// A stage is one turn of a layer. A stage with the name of an earlier one goes on with that layer.
type stage struct {
	layer string
	check func(checker)
	runs  mode
	share float64 // of what is left of a TimeBudget
}

// schedule lists every stage in order. Under a TimeBudget sizes rise slowly at first, so that a slow
// solver shows a wrong answer, or the size at which it gives out. The hard inputs may then take
// nearly all that is left, and a fast solver has time to spare for the rest.
var schedule = []stage{
	{"cases", checker.givenCases, withCases, 1},
	{"examples", checker.examples, byCost | byClock, 1},
	{"exhaustive", checker.exhaustive, byCost, 0},
	{"exhaustive", checker.smallestInputs, byClock, 0.1},
	{"edges", checker.edges, byClock, 0.3},
	{"edges", checker.easyInputs, byClock, 0.1},
	{"properties", checker.properties, byCost | byClock, 0.1},
	{"fuzz corpus", checker.fuzzCorpus, byCost | byClock, 0.05},
	{"hard inputs", checker.hardInputs, byCost, 0},
	{"hard inputs", checker.largestInputs, byClock, 0.9},
	{"sample", checker.sampleSmall, byClock, 0.25},
	{"conduct", checker.conduct, byCost | byClock, 0.1},
	{"sample", checker.sampleAnySize, byClock, 0.5},
	{"exhaustive", checker.remainingInputs, byClock, 1},
	{"large inputs", checker.largeInputs, byCost, 0},
	{"thresholds", checker.thresholds, tuned, 0},
}

// stages returns the part of the schedule that belongs to this run.
func (c checker) stages() []stage {
	mode := byCost
	switch {
	case len(c.options.Cases) > 0:
		mode = withCases
	case c.timed():
		mode = byClock
	case c.statesThresholds():
		mode |= tuned
	}
	return slices.DeleteFunc(slices.Clone(schedule), func(s stage) bool { return s.runs&mode == 0 })
}

// runStages runs stages until one fails, or with EveryLayer until one hangs.
func (c checker) runStages(stages ...stage) {
	end := time.Now().Add(c.options.TimeBudget)
	for _, stage := range stages {
		c.layer = c.report.layerNamed(stage.layer)
		c.layerEnd = time.Now().Add(time.Duration(float64(time.Until(end)) * stage.share))
		if c.layer.Failure != nil || c.skipsLayer() {
			continue
		}
		if c.options.Progress != nil {
			c.options.Progress(stage.layer)
		}
		if stage.check(c); c.err != nil || c.ctx.Err() != nil {
			return
		}
		if c.layer.Failure == nil {
			c.layer.Failure = c.wrongRefusal()
		}
		if c.layer.Failure == nil {
			continue
		}
		c.layer.Coverage = ""
		c.report.Failure = cmp.Or(c.report.Failure, c.layer.Failure)
		if !c.options.EveryLayer || c.layer.Failure.Kind == Hang {
			return
		}
		c.reset()
	}
}

// layerNamed returns the report's layer of that name, and adds it if it is new.
func (r *Report) layerNamed(name string) *Layer {
	i := slices.IndexFunc(r.Layers, func(layer Layer) bool { return layer.Name == name })
	if i < 0 {
		i, r.Layers = len(r.Layers), append(r.Layers, Layer{Name: name})
	}
	return &r.Layers[i]
}

// skipsLayer reports whether the game lacks the part that the layer runs on, and notes that.
func (c checker) skipsLayer() bool {
	var part string
	switch checks := c.game.Checks; {
	case c.layer.Name == "examples" && len(checks.Examples) == 0:
		part = "Checks.Examples"
	case c.layer.Name == "exhaustive" && checks.Exhaustive == impl.Limits{}:
		part = "Checks.Exhaustive"
	default:
		return false
	}
	c.layer.Coverage = "skipped: the game has no " + part
	c.note(fmt.Sprintf("the game has no %s, so the layer %q is skipped", part, c.layer.Name))
	return true
}
