package cmdline

import (
	"fmt"
	"io"
	"testing"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/internal/cli"
)

func TestIntegerFlagsAreDecimal(t *testing.T) {
	const refused = ""
	for flag, want := range map[string]string{
		"--int=010": "10 0", "--int=08": "8 0", "--int=-010": "-10 0", "--int=000": "0 0", "--int=1_000": "1000 0", "--uint=+09": "0 9",
		"--int=0x10": refused, "--int=0b1": refused, "--int=": refused, "--uint=-1": refused, "--uint=65536": refused,
	} {
		got := refused
		sub := &cobra.Command{Use: "sub"}
		signed, unsigned := sub.Flags().Int("int", 0, ""), sub.Flags().Uint16("uint", 0, "")
		sub.Run = func(*cobra.Command, []string) { got = fmt.Sprint(*signed, *unsigned) }
		root := &cobra.Command{Use: "root"}
		root.AddCommand(sub)
		if code := Run(t.Context(), root, []string{"sub", flag}, nil, io.Discard, io.Discard); got != want || (code == cli.ExitError) != (want == refused) {
			t.Errorf("%s: got %q and exit %d, want %q", flag, got, code, want)
		}
	}
}
