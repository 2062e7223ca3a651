package bench

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/show"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/results"
)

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
			h, err := runs.NewHistory(storedRuns(cmd, store), names, cmdline.Warner(cmd))
			if err == nil {
				err = chooseRecords(cmd, store, h)
			}
			switch {
			case err != nil:
				return err
			case asJSON:
				return show.JSON(cmd.OutOrStdout(), h)
			case len(h.Runs) == 0:
				cmdline.Warn(cmd, "%v", runs.ErrNone(store))
			default:
				show.History(cmd.OutOrStdout(), h, len(names) > 0)
			}
			return nil
		},
	}
	addStoreFlag(cmd, &store)
	addMapFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with every route in full")
	return cmd
}

// chooseRecords keeps the records of the maps that the flags choose.
func chooseRecords(cmd *cobra.Command, store results.Store, h *runs.History) error {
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
