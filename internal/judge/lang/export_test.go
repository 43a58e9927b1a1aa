package lang

// SetLimits lets one build serve tests that need different limits.
func (p *Program) SetLimits(limits Limits) { p.limits = limits }
