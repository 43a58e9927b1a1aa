package verify

import (
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
)

// A stage with the name of an earlier one goes on with that layer.
type stage struct {
	name  string
	share float64 // of what is left of a TimeBudget
	run   func(*checker, *Layer) error
}

func (c *checker) stages() []stage {
	switch {
	case len(c.options.Cases) > 0:
		return []stage{{"cases", 1, (*checker).givenCases}}
	case c.timed():
		return timedStages()
	}
	stages := []stage{
		{name: "examples", run: (*checker).examples},
		{name: "exhaustive", run: (*checker).exhaustive},
		{name: "properties", run: (*checker).properties},
		{name: "fuzz corpus", run: (*checker).fuzzCorpus},
		{name: "hard inputs", run: (*checker).hardInputs},
		{name: "conduct", run: (*checker).conduct},
		{name: "large inputs", run: (*checker).largeInputs},
	}
	if c.statesThresholds() {
		stages = append(stages, stage{name: "thresholds", run: (*checker).thresholds})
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
	for _, stage := range c.stages() {
		layer := c.layer(stage.name)
		if layer.Failure != nil {
			continue
		}
		if part := c.missingFor(stage.name); part != "" {
			layer.Coverage = "skipped: the game has no " + part
			c.note(fmt.Sprintf("the game has no %s, so the layer %q is skipped", part, stage.name))
			continue
		}
		if c.options.Progress != nil {
			c.options.Progress(stage.name)
		}
		if c.timed() {
			c.layerEnd = time.Now().Add(time.Duration(float64(time.Until(end)) * stage.share))
		}
		if err := stage.run(c, layer); err != nil || c.ctx.Err() != nil {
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
