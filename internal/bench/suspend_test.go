package bench

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/results"
)

// waitingBot notes its worker and itself, and has a route only on its second start.
const waitingBot = "[ -e pids ] && exec echo RR; echo $PPID $$ > pids; exec sleep 100"

func TestASuspendedCaseIsPlayedAgain(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ field, warning string }{
		"the whole job": {"1-2", "the job was suspended; trying again"},
		"only the bot":  {"2", "the bot was stopped by a signal; trying again"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.write("bot.sh", waitingBot)
			bench := d.start("bench run one.map --bot 'sh bot.sh' --time 10s --retries 0 --name a")
			d.awaitFile("pids")
			d.run("pids=$(cut -d' ' -f" + c.field + " pids); kill -STOP $pids; sleep 1; kill -CONT $pids || true")
			if said := bench.exits(0).stderr.String(); d.load("a").Total() != 73 || !strings.Contains(said, c.warning) {
				t.Errorf("scored %d, and said %q", d.load("a").Total(), said)
			}
		})
	}
}

func TestABotThatAlwaysStopsItselfIsKilled(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.run("bench run one.map --bot 'kill -STOP $$' --time 300ms --grace 0 --name a")
	if c := d.load("a").Cases[0]; c.Outcome != results.Killed {
		t.Errorf("got %+v", c)
	}
}
