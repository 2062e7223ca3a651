package arena

import (
	"context"
	"fmt"

	"github.com/lambdalifter/lifter/internal/bench/referee"
)

const (
	// maxSuspensions ends the attempts at a case that is never left to finish.
	maxSuspensions = 10
	// maxStops is how often a bot may be found stopped in one case before that is
	// taken for its own doing.
	maxStops = 2
)

// play sends a job until it has a report that is the bot's alone: the case was
// not suspended, and the bot's files were not written meanwhile.
func (a *Arena) play(ctx context.Context, j job, warn func(cause any)) (report, error) {
	suspensions, stops, rewritten := 0, 0, false
	for {
		before, err := a.files.countRewrites()
		if err != nil {
			return report{}, err
		}
		reply, err := a.launcher.run(ctx, j, func(lost error) { warn(lost) })
		after, changed := a.files.countRewrites()
		switch {
		case ctx.Err() != nil:
			return report{}, ctx.Err()
		case changed != nil:
			return report{}, changed
		case after != before && !rewritten: // only once, as the bot's command may build it
			rewritten = true
			warn("the bot's file was written during the case")
		case err != nil:
			return report{}, err
		case reply.Suspension == referee.BotStopped:
			stops++
			j.IgnoreStops = stops >= maxStops
			warn(reply.Suspension)
		case reply.Suspension != "":
			if suspensions++; suspensions >= maxSuspensions {
				return report{}, fmt.Errorf("%s %d times in a row, so the case has no score", reply.Suspension, suspensions)
			}
			warn(reply.Suspension)
		default:
			return reply, a.checkRemoteBot(reply)
		}
	}
}

// checkRemoteBot fails if a launched worker found other files than the first on its machine did.
func (a *Arena) checkRemoteBot(reply report) error {
	if first, _ := a.remoteBots.LoadOrStore(reply.Host.Name, reply.BotHash); first != reply.BotHash {
		return botChanged("its file on " + reply.Host.Name)
	}
	return nil
}
