package bridgescmd

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/cli/units"
)

func TestLimitEndsWorkThatIsNotListening(t *testing.T) {
	// The work outlasts the test, and parsing has used up the whole hour.
	_, err := within(t.Context(), units.Duration(time.Hour), input{name: "f", parsing: time.Hour}, func(context.Context) (int, error) {
		<-t.Context().Done()
		return 0, nil
	})
	if want := "f: no answer within 1h0m0s; raise --timeout"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %q", err, want)
	}
}
