// Package results stores benchmark runs and compares them. A run is a
// JSON-lines file: a header that says what was measured and how, then one line
// for each case, appended as the case finishes. Maps are known by the hash of
// their content, so a result stays comparable when a file is renamed or saved
// with other line ends. The package knows nothing of search.
package results

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"
)

// version is that of the run format. Files of a newer one are refused.
const version = 1

// Run is one bot's results on a list of maps and seeds.
type Run struct {
	Header
	Cases []Case
}

// Header is the first line of a run's file.
type Header struct {
	Version int       `json:"version"`
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
	// Note is the user's own description of the run.
	Note string `json:"note,omitempty"`
	Bot  Bot    `json:"bot"`
	// Commit is the git commit that the bot was built from, with "+dirty" if
	// tracked files had changed. It is empty where that is not known.
	Commit  string  `json:"commit,omitempty"`
	Budget  Budget  `json:"budget"`
	Machine Machine `json:"machine"`
	// Seeds is the number of seeds for each map. SeedRange says which they are.
	Seeds int `json:"seeds"`
	// FirstSeed is the lowest seed, or zero if that is 1.
	FirstSeed int `json:"first_seed,omitempty"`
	// Shard, unless zero, is the part of the cases that this run holds.
	Shard Shard `json:"shard,omitzero"`
	// Test is set in the second run of an A/B test.
	Test Test  `json:"test,omitzero"`
	Maps []Map `json:"maps"`

	// kept is the store that has the maps of a run read from a file, if any has.
	kept Store
}

// Test is what a sequential test last made of a run, against the named one.
type Test struct {
	Against string  `json:"against"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason"`
}

// Bot identifies the program that played.
type Bot struct {
	// Command is as the user wrote it, or empty for the built-in bot.
	Command string `json:"command,omitempty"`
	// Revision is the user's name for the commit, if the bench built the bot from one.
	Revision string `json:"revision,omitempty"`
	// Hash is the SHA-256 of the program, and of any script that Command names.
	Hash string `json:"hash,omitempty"`
	// The remaining fields are set for the built-in bot only.
	Strategy string         `json:"strategy,omitempty"`
	Workers  int            `json:"workers,omitempty"`
	Weights  map[string]int `json:"weights,omitempty"`
}

// Budget is what each case may use.
type Budget struct {
	Seconds float64 `json:"seconds"`         // until SIGINT
	Grace   float64 `json:"grace"`           // seconds from SIGINT to SIGKILL
	Memory  int64   `json:"memory"`          // resident bytes
	Nodes   int64   `json:"nodes,omitempty"` // the work budget, if there is one
}

// Machine describes where the bench ran.
type Machine struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu,omitempty"`
	Cores int    `json:"cores"`
	Jobs  int    `json:"jobs"` // cases run at once
	// Launcher, if set, sent the cases to other machines.
	Launcher string `json:"launcher,omitempty"`
}

// Host describes a machine that played cases.
type Host struct {
	Name  string `json:"name,omitempty"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu,omitempty"`
	Cores int    `json:"cores"` // those granted, which may be fewer than it has
}

// Shard is part Index, counting from 1, of Count.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Map names a map and its content.
type Map struct {
	Name string `json:"name"`
	Hash string `json:"hash"`
}

// HashMap returns the content hash of a map, given the canonical text that
// sim.Map.String returns.
func HashMap(canonical string) string {
	sum := sha256.Sum256([]byte(canonical))
	return hex.EncodeToString(sum[:])
}

// Outcome is how a case ended.
type Outcome string

// The first four outcomes are the game's. The others are the bot's failures,
// which score 0. A bot has crashed only if it failed without printing a route.
const (
	Win        Outcome = "win"
	Abort      Outcome = "abort"
	Crushed    Outcome = "crushed"
	Drowned    Outcome = "drowned"
	Killed     Outcome = "killed"
	Crashed    Outcome = "crashed"
	OverMemory Outcome = "over-memory"
)

// Failed reports whether the bot, as opposed to the robot, came to grief.
func (o Outcome) Failed() bool { return o == Killed || o == Crashed || o == OverMemory }

// died reports whether the robot was crushed or drowned.
func (o Outcome) died() bool { return o == Crushed || o == Drowned }

// Replays counts the further tries of a case in which the bot failed, which tell
// a steady fault from bad luck. The case keeps its first result.
type Replays struct {
	Played int `json:"played"`
	Failed int `json:"failed"`
}

func (r Replays) recovered() bool { return r.Failed < r.Played }

// Key identifies a case within its run.
type Key struct {
	Map  string `json:"map"`
	Hash string `json:"hash"`
	Seed int    `json:"seed"`
}

// Case is the result of one map with one seed.
type Case struct {
	Key
	Score   int     `json:"score"`
	Outcome Outcome `json:"outcome"`
	Moves   int     `json:"moves"`
	Lambdas int     `json:"lambdas"`
	// Bound is a score that no route on this map exceeds.
	Bound int `json:"bound"`
	// Optimal says that Score is proved to be the best possible.
	Optimal bool    `json:"optimal,omitempty"`
	Nodes   int64   `json:"nodes,omitempty"` // states that the built-in bot expanded
	Seconds float64 `json:"seconds"`
	Memory  int64   `json:"memory"` // peak resident bytes
	Route   string  `json:"route"`
	// Played lists the built-in bot's strategies that had a turn, with commas between them.
	Played string `json:"played,omitempty"`
	// Exit says how the bot ended, such as "exit status 3", unless that was with
	// status 0. A route counts whatever the status.
	Exit string `json:"exit,omitempty"`
	// TimedOut says that the bot was still running at the time limit.
	TimedOut bool `json:"timed_out,omitempty"`
	// Skipped counts the visible characters of the output that are not moves, and
	// SkippedText is the first of them.
	Skipped     int    `json:"skipped,omitempty"`
	SkippedText string `json:"skipped_text,omitempty"`
	// Stderr is the start and the end of the bot's standard error. StderrFile, if
	// set, holds all of it, and is relative to the results folder.
	Stderr     string  `json:"stderr,omitempty"`
	StderrFile string  `json:"stderr_file,omitempty"`
	Metrics    Metrics `json:"metrics,omitzero"`
	Replays    Replays `json:"replays,omitzero"`
	// Host is set if the header's Machine is not the one that played the case.
	// Header.HostOf gives the right one either way.
	Host Host `json:"host,omitzero"`
}

// HostOf returns the machine that played a case of this run.
func (h Header) HostOf(c Case) Host {
	m := h.Machine
	return cmp.Or(c.Host, Host{OS: m.OS, Arch: m.Arch, CPU: m.CPU, Cores: m.Cores})
}

// SeedRange returns the lowest and the highest seed.
func (h Header) SeedRange() (first, last int) {
	first = max(h.FirstSeed, 1)
	return first, first + h.Seeds - 1
}

// Plan returns the cases that the run has when it is complete, in order.
// Shards are dealt the cases in turn, so that each gets some of the slow ones.
func (h Header) Plan() []Key {
	var keys []Key
	first, _ := h.SeedRange()
	for i, m := range h.Maps {
		for s := range h.Seeds {
			if h.Shard.Count == 0 || (i*h.Seeds+s)%h.Shard.Count == h.Shard.Index-1 {
				keys = append(keys, Key{Map: m.Name, Hash: m.Hash, Seed: first + s})
			}
		}
	}
	return keys
}

// Missing returns the planned cases that have no result yet.
func (r *Run) Missing() []Key {
	done := make(map[Key]bool, len(r.Cases))
	for _, c := range r.Cases {
		done[c.Key] = true
	}
	return slices.DeleteFunc(r.Plan(), func(k Key) bool { return done[k] })
}

// Total returns the contest's measure: the sum of the scores.
func (r *Run) Total() int64 {
	var total int64
	for _, c := range r.Cases {
		total += int64(c.Score)
	}
	return total
}

// positions returns the place of each map in the header.
func (h Header) positions() map[Map]int {
	position := make(map[Map]int, len(h.Maps))
	for i, m := range h.Maps {
		position[m] = i
	}
	return position
}

// sort puts the cases in the order of the plan.
func (r *Run) sort() {
	position := r.positions()
	slices.SortFunc(r.Cases, func(a, b Case) int {
		return cmp.Or(position[Map{a.Map, a.Hash}]-position[Map{b.Map, b.Hash}], a.Seed-b.Seed)
	})
}
