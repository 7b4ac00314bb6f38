package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c5c3/c5c3/cli/internal/screen"
)

// Print ends with what matters most, which then stays on the screen.
func (plan *Plan) Print(s *screen.Screen) {
	section := func(title string, color screen.Color, lines []string) {
		if len(lines) > 0 {
			s.Linef("%s\n  %s\n", s.Paint(color, title), strings.Join(lines, "\n  "))
		}
	}
	var config, restarts, jobs []string
	for _, diff := range plan.Config {
		config = append(config, diff.File+", in "+strings.Join(diff.Workloads, ", "))
		for _, line := range diff.Lines {
			config = append(config, "  "+paintChange(s, line))
		}
	}
	for _, restart := range plan.Restarts {
		line := restart.Kind + " " + restart.Name
		if restart.Times > 1 {
			line += fmt.Sprintf(", %d times", restart.Times)
		}
		restarts = append(restarts, line)
	}
	for _, job := range plan.Jobs {
		jobs = append(jobs, job.Name[:strings.LastIndex(job.Name, "-")]+"  "+s.Paint(screen.Faint, job.Image))
	}
	section("Objects", screen.Bold, plan.objectLines(s))
	section("Configuration", screen.Bold, config)
	section("Pods that restart", screen.Bold, restarts)
	section("Migrations and other Jobs", screen.Bold, jobs)
	section("Not in this plan", screen.Yellow, plan.Notes)
	section("Data at risk", screen.Red, plan.Risks)
	section("Would stall", screen.Red, plan.Stalls)

	count := map[Action]int{}
	for _, change := range plan.Objects {
		count[change.Action]++
	}
	s.Linef("%d to create, %d to update, %d to delete. Restarts: %d. Jobs: %d. Nothing was written.", count[Create], count[Update], count[Delete], len(restarts), len(jobs))
}

// objectLines give what is created or deleted one line for each kind.
func (plan *Plan) objectLines(s *screen.Screen) (lines []string) {
	marks := map[Action]string{Create: "+", Update: "~", Delete: "-"}
	for i := 0; i < len(plan.Objects); {
		first, names := plan.Objects[i], []string(nil)
		for ; i < len(plan.Objects) && (names == nil || (first.Action != Update && plan.Objects[i].Action == first.Action && plan.Objects[i].Kind == first.Kind)); i++ {
			names = append(names, plan.Objects[i].Name)
		}
		lines = append(lines, paintChange(s, marks[first.Action]+" "+first.Kind+" "+strings.Join(slices.Compact(names), ", ")))
		for _, field := range first.Fields {
			lines = append(lines, "    "+screen.Plain(field))
		}
	}
	return lines
}

func paintChange(s *screen.Screen, line string) string {
	if color, changes := map[byte]screen.Color{'+': screen.Green, '-': screen.Red, '~': screen.Yellow}[line[0]]; changes {
		return s.Paint(color, screen.Plain(line))
	}
	return screen.Plain(line)
}
