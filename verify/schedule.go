package verify

import (
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
)

// A stage is one turn of a layer. A stage with the name of an earlier one goes on with that layer.
type stage struct {
	layer string
	// byCost runs where estimates of cost size the work, and byClock under a TimeBudget. A stage
	// that lacks the one for its run is left out.
	byCost, byClock func(*checker, *Layer) error
	share           float64 // of what is left of a TimeBudget
}

// schedule lists the layers in order. Under a TimeBudget sizes rise slowly at first, so that a slow
// solver shows a wrong answer, or the size at which it gives out. The hard inputs may then take
// nearly all that is left, and a fast solver has time to spare for the rest.
func (c *checker) schedule() []stage {
	if len(c.options.Cases) > 0 {
		return []stage{{"cases", (*checker).givenCases, (*checker).givenCases, 1}}
	}
	stages := []stage{
		{"examples", (*checker).examples, (*checker).examples, 1},
		{"exhaustive", (*checker).exhaustive, (*checker).smallestInputs, 0.1},
		{"edges", nil, (*checker).edges, 0.3},
		{"edges", nil, (*checker).easyInputs, 0.1},
		{"properties", (*checker).properties, (*checker).properties, 0.1},
		{"fuzz corpus", (*checker).fuzzCorpus, (*checker).fuzzCorpus, 0.05},
		{"hard inputs", (*checker).hardInputs, (*checker).largestInputs, 0.9},
		{"sample", nil, (*checker).sampleSmall, 0.25},
		{"conduct", (*checker).conduct, (*checker).conduct, 0.1},
		{"sample", nil, (*checker).sampleAnySize, 0.5},
		{"exhaustive", nil, (*checker).remainingInputs, 1},
		{"large inputs", (*checker).largeInputs, nil, 0},
	}
	if c.statesThresholds() {
		stages = append(stages, stage{"thresholds", (*checker).thresholds, nil, 0})
	}
	return stages
}

// missingFor names the part of the game without which a layer has nothing to run, if it is missing.
func (c *checker) missingFor(layer string) string {
	switch checks := c.game.Checks; {
	case layer == "examples" && len(checks.Examples) == 0:
		return "Checks.Examples"
	case layer == "exhaustive" && checks.Exhaustive == impl.Limits{}:
		return "Checks.Exhaustive"
	}
	return ""
}

func (c *checker) timed() bool { return c.options.TimeBudget > 0 }

func (c *checker) layer(name string) *Layer {
	i := slices.IndexFunc(c.report.Layers, func(layer Layer) bool { return layer.Name == name })
	if i < 0 {
		i, c.report.Layers = len(c.report.Layers), append(c.report.Layers, Layer{Name: name})
	}
	return &c.report.Layers[i]
}

func (c *checker) runLayers() error {
	if len(c.options.Cases) == 0 {
		c.noteMissingParts()
	}
	end := time.Now().Add(c.options.TimeBudget)
	for _, stage := range c.schedule() {
		run := stage.byCost
		if c.timed() {
			run = stage.byClock
		}
		if run == nil {
			continue
		}
		layer := c.layer(stage.layer)
		if layer.Failure != nil {
			continue
		}
		if part := c.missingFor(stage.layer); part != "" {
			layer.Coverage = "skipped: the game has no " + part
			c.note(fmt.Sprintf("the game has no %s, so the layer %q is skipped", part, stage.layer))
			continue
		}
		if c.options.Progress != nil {
			c.options.Progress(stage.layer)
		}
		if c.timed() {
			c.layerEnd = time.Now().Add(time.Duration(float64(time.Until(end)) * stage.share))
		}
		if err := run(c, layer); err != nil || c.ctx.Err() != nil {
			return err
		}
		if layer.Failure == nil {
			layer.Failure = c.wrongRefusal()
		}
		if layer.Failure == nil {
			continue
		}
		if c.report.Failure == nil {
			c.report.Failure = layer.Failure
		}
		if !c.options.EveryLayer || layer.Failure.Kind == Hang {
			break
		}
		c.reset()
	}
	return nil
}

// outOfTime lets every layer have its first case.
func (c *checker) outOfTime(layer *Layer) bool {
	return layer.Cases > 0 && passed(c.layerEnd)
}
