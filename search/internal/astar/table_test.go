package astar

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/internal/splitmix"
)

func TestTableAgreesWithAList(t *testing.T) {
	type stored struct {
		key   uint64
		truth facts
		claim
	}
	rng, seen := rand.New(rand.NewPCG(5, 6)), newTable(64<<20, 2)
	var model []stored
	random := func() facts { return facts{rng.Uint64N(8), rng.Uint64N(16) << 60, rng.Uint64N(32)} }
	for range 4000 {
		key, truth, steps, target := splitmix.Mix(rng.Uint64N(5)), random(), rng.IntN(10), rng.IntN(40)-30
		got := claim{reasons: make(facts, 3), steps: steps}
		found, _ := seen.find(key, truth, target, &got)
		some, same := false, false
		for _, s := range model {
			if bound := s.bound - (steps - s.steps); s.key == key && s.steps <= steps && bound <= target && agree(s.truth, truth, s.reasons) {
				some, same = true, same || bound == got.bound && slices.Equal(s.reasons, got.reasons)
			}
		}
		if found != some || found && !same {
			t.Fatalf("found is %v with %+v; the list has a claim: %v, and that one: %v", found, got, some, same)
		}
		c := claim{random(), rng.IntN(10), rng.IntN(40) - 20}
		seen.add(key, truth, c)
		model = append(model, stored{key, truth, c})
	}
}

func TestAFullTableKeepsWhatIsUsed(t *testing.T) {
	const bytes = 1 << 20
	seen, truth := newTable(bytes, 1), facts{1}
	for i := range uint64(100_000) {
		seen.add(splitmix.Mix(i), truth, claim{facts{1}, 0, 0})
		if found, _ := seen.find(splitmix.Mix(0), truth, 0, &claim{reasons: facts{0}}); !found {
			t.Fatalf("the claim in use was lost after %d others", i)
		}
	}
	s := &seen.shards[0]
	if held := 8 * blockWords * (len(s.young.blocks) + len(s.old.blocks)); seen.turnovers() < 2 || held > bytes {
		t.Errorf("%d bytes of blocks after %d turnovers", held, seen.turnovers())
	}
}
