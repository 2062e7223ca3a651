package bridgescmd

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/internal/puzzle/bridgespage"
	"github.com/lambdalifter/lifter/search/bridges"
)

func playCommand() *cobra.Command {
	var port uint16
	limit := units.Duration(5 * time.Second)
	cmd := &cobra.Command{
		Use:   "play [PUZZLE]",
		Short: "Serve a page on which to play, on this machine only",
		Long: `Serve a page on which to play, on this machine only, until interrupted.

It opens with the puzzle if one is given, and otherwise with an example.`,
		Args: cmdline.Args(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit == 0 {
				return errors.New("--timeout must be more than 0: the server always limits its solving time")
			}
			var first *bridges.Puzzle
			if len(args) > 0 {
				game, err := readGame(cmd, args, "")
				if err != nil {
					return err
				}
				if err := bridgespage.Fits(game.puzzle); err != nil {
					return fmt.Errorf("%s: %w", game.name, err)
				}
				first = game.puzzle
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
			if err != nil {
				return fmt.Errorf("%w; choose another --port", err)
			}
			if _, err := fmt.Fprintf(cmd.OutOrStdout(), "Play at http://%s/ (Ctrl-C to stop)\n", listener.Addr()); err != nil {
				return errors.Join(err, listener.Close())
			}
			return bridgespage.Serve(ctx, listener, first, time.Duration(limit))
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "the `PORT` on 127.0.0.1 (default any free one)")
	cmd.Flags().Var(&limit, "timeout", "give up on a request after this long")
	return cmd
}
