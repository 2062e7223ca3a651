package bench

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/bench/stats"
	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

// shownMoves is how much of a route the table has, unless all are asked for.
const shownMoves = 1000

// history is also the form of "bench history --json".
type history struct {
	Runs    []pastRun        `json:"runs"`
	Records []results.Record `json:"records"`
}

type pastRun struct {
	Name      string         `json:"name"`
	Started   time.Time      `json:"started"`
	Note      string         `json:"note,omitempty"`
	Bot       results.Bot    `json:"bot"`
	Commit    string         `json:"commit,omitempty"`
	Budget    results.Budget `json:"budget"`
	Maps      int            `json:"maps"`
	Cases     int            `json:"cases"`
	Planned   int            `json:"planned"`
	Total     int64          `json:"total"`
	MeanShare *float64       `json:"mean_share"`
	// ShareCases counts the cases in MeanShare.
	ShareCases int `json:"share_cases"`
	// Before is the run that Verdict sets this one against.
	Before  string          `json:"before,omitempty"`
	Verdict results.Verdict `json:"verdict,omitempty"`
}

func historyCommand() *cobra.Command {
	var store results.Store
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "history [MAP ...]",
		Short: "List the stored runs, and each map's best score and route",
		Long: `List the stored runs, oldest first, then each map's best score with its route
and the run that found it. Give names or patterns of maps to see only their
records, with routes of any length in full.`,
		RunE: func(cmd *cobra.Command, names []string) error {
			h, err := newHistory(storedRuns(cmd, store), names, cmdline.Warner(cmd))
			if err == nil {
				err = h.chooseRecords(cmd, store)
			}
			switch {
			case err != nil:
				return err
			case asJSON:
				return show.JSON(cmd.OutOrStdout(), h)
			case len(h.Runs) == 0:
				cmdline.Warn(cmd, "%v", runs.ErrNone(store))
			default:
				h.write(cmd.OutOrStdout(), len(names) > 0)
			}
			return nil
		},
	}
	addStoreFlag(cmd, &store)
	addMapFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with every route in full")
	return cmd
}

func newHistory(loaded []*results.Run, names []string, warn func(string)) (*history, error) {
	h := &history{Runs: []pastRun{}, Records: []results.Record{}}
	best := results.NewKnown(loaded...).Independent()
	named := make(map[string]bool) // by content, since one mine may have several names
	unknown := slices.Clone(names)
	for _, run := range loaded {
		past := pastRun{
			Name: run.Name, Started: run.Started, Note: run.Note, Bot: run.Bot, Commit: run.Commit, Budget: run.Budget,
			Maps: len(run.Maps), Cases: len(run.Cases), Planned: len(run.Plan()), Total: run.Total(),
		}
		if mean, counted := best.MeanShare(run.Cases); counted > 0 {
			past.MeanShare, past.ShareCases = &mean, counted
		}
		if before := stats.Before(run, loaded); before != nil {
			c, err := results.Compare(before, run)
			if err != nil {
				return nil, err
			}
			past.Before, past.Verdict = before.Name, c.Verdict
		}
		h.Runs = append(h.Runs, past)
		for _, m := range run.Maps {
			fits := func(name string) bool { return name == m.Name || mapset.Match(name, m.Name) }
			if slices.ContainsFunc(names, fits) {
				named[m.Hash] = true
				unknown = slices.DeleteFunc(unknown, fits)
			}
		}
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("no stored run has a map named %q", unknown[0])
	}
	records, doubts := results.Audit(loaded)
	for _, doubt := range doubts {
		warn(doubt.Error())
	}
	for _, record := range records {
		if len(names) == 0 || named[record.Hash] {
			h.Records = append(h.Records, record)
		}
	}
	order := mapset.NaturalOrder()
	slices.SortFunc(h.Records, func(a, b results.Record) int {
		return cmp.Or(order(a.Map, b.Map), cmp.Compare(a.Hash, b.Hash))
	})
	return h, nil
}

// chooseRecords keeps the records of the maps that the flags choose.
func (h *history) chooseRecords(cmd *cobra.Command, store results.Store) error {
	filter, err := mapFilter(cmd)
	if err != nil {
		return err
	}
	given, unknown := len(h.Records), 0
	h.Records = slices.DeleteFunc(h.Records, func(record results.Record) bool {
		if !filter.NeedsContent() {
			return !filter.KeepsName(record.Map)
		}
		m, err := mapset.Find(store, results.Map{Name: record.Map, Hash: record.Hash})
		if err != nil {
			unknown++
		}
		return err != nil || !filter.Keeps(m)
	})
	if unknown > 0 {
		cmdline.Warn(cmd, "left out %s neither kept in %s nor fetched", show.Count(unknown, "map"), store.Dir)
	}
	if given > 0 && len(h.Records) == 0 {
		return noMapFits(given)
	}
	return nil
}

func (h *history) write(w io.Writer, recordsOnly bool) {
	if !recordsOnly {
		runTable(h.Runs).WriteText(w)
		fmt.Fprintln(w)
	}
	t := cli.NewTable("map", "content", ">best", "outcome", "run", "route")
	for _, record := range h.Records {
		outcome, route := string(record.Outcome), record.Route
		if record.Optimal {
			outcome += ", proved"
		}
		if len(route) > shownMoves && !recordsOnly {
			route = fmt.Sprintf("%.40s... (%s; name the map to see all)", route, show.Count(record.Moves, "move"))
		}
		t.Add(record.Map, record.Hash[:8], show.Number(record.Score), outcome, record.Run, route)
	}
	t.WriteText(w)
}

func runTable(loaded []pastRun) *cli.Table {
	t := cli.NewTable("run", "started", "commit", "budget", ">maps", ">cases", ">total", ">share", "bot", "against the run before", "note")
	for _, run := range loaded {
		cases, share := show.Number(run.Cases), "-"
		if run.Cases < run.Planned {
			cases += " of " + show.Number(run.Planned)
		}
		if run.MeanShare != nil {
			share = show.Percent(*run.MeanShare)
			if run.ShareCases < run.Cases {
				share += " on " + show.Number(run.ShareCases)
			}
		}
		verdict := "-"
		if run.Before != "" {
			verdict = fmt.Sprintf("%s (%s)", run.Verdict, run.Before)
		}
		budget := fmt.Sprintf("%gs", run.Budget.Seconds)
		if run.Budget.Nodes > 0 {
			budget = show.Number(run.Budget.Nodes) + " nodes"
		}
		commit := checkout.Short(cmp.Or(run.Commit, "-"))
		t.Add(run.Name, run.Started.Local().Format("2006-01-02 15:04"), commit, budget, show.Number(run.Maps), cases,
			show.Number(run.Total), share, botOf(run.Bot), verdict, run.Note)
	}
	return t
}

func botOf(bot results.Bot) string {
	if bot.Command == "" {
		return "built-in " + bot.Strategy
	}
	return stats.BotName(bot)
}
