package show

import (
	"fmt"
	"io"

	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
)

// Curves writes a row for each bot, with its total at each budget. It writes nothing for nil.
func Curves(w io.Writer, c *stats.Curves) {
	if c == nil {
		return
	}
	headings := []string{"score against budget"}
	for _, budget := range c.Budgets {
		headings = append(headings, ">"+c.Unit.Format(budget))
	}
	t := cli.NewTable(headings...)
	for _, curve := range c.Bots {
		cells := []string{curve.Bot}
		for _, point := range curve.Points {
			switch {
			case point == nil:
				cells = append(cells, "-")
			case point.MeanShare == nil:
				cells = append(cells, Number(point.Total))
			default:
				cells = append(cells, fmt.Sprintf("%s (%.1f%%)", Number(point.Total), 100*point.MeanShare.Mean))
			}
		}
		t.Add(cells...)
	}
	t.WriteText(w)
	fmt.Fprintf(w, "\nTotals on %s, with the mean share of best known where there is one. 'bench report' draws the curves.\n", Count(c.Cases, "case"))
}
