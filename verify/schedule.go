package verify

import "time"

type stage struct {
	name  string
	share float64 // of a TimeBudget
	run   func(*checker, *Layer) error
}

func (c *checker) stages() []stage {
	if len(c.options.Cases) > 0 {
		return []stage{{"cases", 1, (*checker).givenCases}}
	}
	return []stage{
		{"examples", 5, (*checker).examples},
		{"exhaustive", 25, (*checker).exhaustive},
		{"properties", 25, (*checker).properties},
		{"fuzz corpus", 5, (*checker).fuzzCorpus},
		{"hard inputs", 35, (*checker).hardInputs},
		{"conduct", 5, (*checker).conduct},
	}
}

func (c *checker) runLayers() error {
	stages, end := c.stages(), time.Now().Add(c.options.TimeBudget)
	var sharesLeft float64
	for _, stage := range stages {
		sharesLeft += stage.share
	}
	for _, stage := range stages {
		if c.options.Progress != nil {
			c.options.Progress(stage.name)
		}
		if c.options.TimeBudget > 0 {
			// Time that a layer leaves goes to the later ones.
			c.layerEnd = time.Now().Add(time.Duration(float64(time.Until(end)) * stage.share / sharesLeft))
			sharesLeft -= stage.share
		}
		layer := Layer{Name: stage.name}
		if err := stage.run(c, &layer); err != nil || c.ctx.Err() != nil {
			return err
		}
		c.report.Layers = append(c.report.Layers, layer)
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

// shrinkEnd is when to settle for the input reached so far. It is zero without a TimeBudget.
func (c *checker) shrinkEnd() time.Time {
	if c.options.TimeBudget <= 0 {
		return time.Time{}
	}
	return time.Now().Add(c.options.TimeBudget / 2)
}
