package bridges_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lambdalifter/lifter/search/bridges"
)

func Example() {
	puzzles, _, err := bridges.Parse("example", "3x3m2:2a3e1")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := bridges.Solve(context.Background(), puzzles[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution, bridges.Check(puzzles[0].With(solution...)))
	// Output: [{0 0 0 2 2} {0 2 2 2 1}] <nil>
}
