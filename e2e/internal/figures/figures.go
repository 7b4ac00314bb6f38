// Package figures collects what the benchmarks measure.
package figures

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
)

// targets are the most that each figure should be. docs/performance.md says what they measure.
var targets = []struct {
	key  string
	most float64
}{
	{"cloud_seconds", 150}, {"cloud_over_floor", 2}, {"keystone_seconds", 1}, {"keystone_writes", 40}, {"controlplane_seconds", 5},
	{"fleet_100_over_10", 11}, {"settled_writes", 0}, {"drift_ms", 500}, {"idle_mib", 40}, {"secrets_mib", 55},
}

// Dir holds every run in bench-runs.json, and the medians in bench.json.
type Dir string

// Bin is that directory, as a test of the module e2e sees it.
const Bin Dir = "../../bin"

func (d Dir) runsFile() string { return filepath.Join(string(d), "bench-runs.json") }

func (d Dir) runs() (map[string][]float64, error) {
	runs := map[string][]float64{}
	text, err := os.ReadFile(d.runsFile())
	if errors.Is(err, fs.ErrNotExist) {
		return runs, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &runs); err != nil {
		return nil, fmt.Errorf("%s: %w", d.runsFile(), err)
	}
	return runs, nil
}

// Record adds one run of a figure.
func (d Dir) Record(key string, value float64) error {
	runs, err := d.runs()
	if err != nil {
		return err
	}
	runs[key] = append(runs[key], math.Round(value*100)/100)
	medians := map[string]float64{}
	for key, values := range runs {
		medians[key] = Percentile(values, 50)
	}
	return errors.Join(os.MkdirAll(string(d), 0o755), write(d.runsFile(), runs), write(filepath.Join(string(d), "bench.json"), medians))
}

func write(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

// Percentile is the least of the values that this share of them does not exceed.
func Percentile(values []float64, percent int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)*percent+99)/100-1]
}

// Print sets each figure beside its target.
func (d Dir) Print(out io.Writer) error {
	runs, err := d.runs()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "FIGURE\tMEDIAN\tTARGET\tREACHED\tRUNS") // Flush reports a failed write.
	for _, target := range targets {
		if values := runs[target.key]; len(values) > 0 {
			median := Percentile(values, 50)
			_, _ = fmt.Fprintf(table, "%s\t%g\t%g\t%t\t%g\n", target.key, median, target.most, median <= target.most, values)
		} else {
			_, _ = fmt.Fprintf(table, "%s\t\t%g\t\tnone\n", target.key, target.most)
		}
	}
	return table.Flush()
}
