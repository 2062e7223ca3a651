package cmdline

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	integerType = regexp.MustCompile(`^u?int\d*$`)
	wholeNumber = regexp.MustCompile(`^(?:\+|(-))?[0_]*(\d[\d_]*)$`)
)

// readIntegersAsDecimal changes every integer flag of cmd and its subcommands.
// Left alone, pflag reads 010 as 8 and refuses 08.
func readIntegersAsDecimal(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		readIntegersAsDecimal(sub)
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if integerType.MatchString(flag.Value.Type()) {
			flag.Value = decimal{flag.Value}
		}
	})
}

// decimal is an integer flag that drops leading zeros and takes no other base.
type decimal struct{ pflag.Value }

func (d decimal) Set(text string) error {
	parts := wholeNumber.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return errors.New("want a whole number in decimal digits")
	}
	err := d.Value.Set(parts[1] + strings.ReplaceAll(parts[2], "_", ""))
	if _, ok := errors.AsType[*strconv.NumError](err); ok {
		return errors.New("the number is out of range")
	}
	return err
}
