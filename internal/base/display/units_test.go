package display

import "testing"

func TestFigures(t *testing.T) {
	for want, got := range map[string]string{
		"3.00 ns":          Seconds(3e-9),
		"1.00 ms":          Seconds(999.9e-6),
		"42.3 ms":          Seconds(0.04234),
		"2.50 h":           Seconds(9000),
		"over 1,000 years": Seconds(1e30),
		"4.0 GiB":          Bytes(4 << 30),
		"over 1 EiB":       Bytes(1e40),
		"1 case":           Counted(1, "case"),
		"6,020 cases":      Counted(6020, "case"),
		"0.17×":            Ratio(0.17),
		"1,234×":           Ratio(1234.2),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShortFigures(t *testing.T) {
	for want, got := range map[string]string{
		"0.25": ShortCount(0.25), "12,345": ShortCount(12345), "1.07e9": ShortCount(1 << 30),
		"2.5×": RoughRatio(2.54), "14×": RoughRatio(14.4), "1,200×": RoughRatio(1234),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
