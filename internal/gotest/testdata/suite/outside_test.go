package suite_test

import "testing"

func BenchmarkTwin(b *testing.B) {
	b.Run("sub", func(b *testing.B) { b.ReportMetric(2, "twin") })
}
