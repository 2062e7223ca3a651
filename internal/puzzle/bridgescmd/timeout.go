package bridgescmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lambdalifter/lifter/internal/cli/units"
)

// within returns what work returns, or an error as soon as the limit is up. A
// limit of zero is none, and the time spent on parsing the input counts.
//
// The solver looks at its context between stages, but one stage can take a second
// on millions of islands. So within does not wait for work to notice.
func within[T any](ctx context.Context, limit units.Duration, in input, work func(context.Context) (T, error)) (T, error) {
	if limit == 0 {
		return work(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(limit)-in.parsing)
	defer cancel()
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := work(ctx)
		done <- result{value, err}
	}()
	var r result
	select {
	case r = <-done:
	case <-ctx.Done():
		r.err = ctx.Err()
	}
	if r.err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		r.err = fmt.Errorf("%s: no answer within %v; raise --timeout", in.name, limit)
	}
	return r.value, r.err
}
