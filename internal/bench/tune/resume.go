package tune

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/bench/shell"
)

// Open starts or resumes the study, and keeps its maps.
func (c *Session) Open(n runs.Naming) (*Study, error) {
	if _, err := runs.Open(runs.KindStudy, c, n); err != nil {
		return nil, err
	}
	for _, m := range c.maps {
		if err := c.Store.PutMap(m.Text); err != nil {
			return nil, errors.Join(err, c.Close())
		}
	}
	return c.journal.Study, nil
}

// Create implements runs.Work.
func (c *Session) Create(name string) (err error) {
	c.journal, err = FolderOf(c.Store).Create(name, c.Plan)
	return err
}

// Resume implements runs.Work.
func (c *Session) Resume(name string) error {
	folder := FolderOf(c.Store)
	study, err := folder.Load(folder.Path(name))
	if err == nil {
		err = c.obstacle(study)
	}
	if err == nil {
		c.journal, err = c.reopen(folder, study)
	}
	return err
}

// Earlier implements runs.Work.
func (c *Session) Earlier() (all []runs.Earlier) {
	studies, skipped := FolderOf(c.Store).Studies()
	for _, err := range skipped {
		c.Arena.Warn("skipping " + err.Error())
	}
	for _, s := range studies {
		all = append(all, runs.Earlier{Name: s.Name, Finished: s.Result != nil, Obstacle: c.obstacle(s)})
	}
	return all
}

func (c *Session) obstacle(s *Study) error {
	if setting := s.Difference(c.planFor(s)); setting != "" {
		return fmt.Errorf("%w; --from %s starts a new study from its best values", runs.Differs(runs.KindStudy, s.Name, setting), shell.Spell(s.Name))
	}
	return nil
}

// planFor returns the plan that a study must have for this command to resume it.
// The built-in bot changes with every build of the bench, and so may its table
// of weights. A study from another build therefore keeps its own ranges and
// start, provided that it tunes what the command asks for.
func (c *Session) planFor(s *Study) Plan {
	plan := c.Plan
	plan.Bot.Revision = s.Bot.Revision
	if c.Arena.Bot.Command != "" || s.Bot.Command != "" || s.Bot.Hash == plan.Bot.Hash && !s.Rebuilt {
		return plan
	}
	plan.Bot.Hash = s.Bot.Hash
	for name, stored := range s.Bot.Weights {
		start, current := plan.Bot.Weights[name]
		otherStart := start != stored && (c.OwnStart || c.From != "")
		if current && (otherStart || slices.Contains(plan.Space.Names(), name) != slices.Contains(s.Space.Names(), name)) {
			return plan
		}
	}
	plan.Space, plan.Bot.Weights = s.Space, s.Bot.Weights
	return plan
}

// reopen resumes a study whose plan is planFor's.
func (c *Session) reopen(folder Folder, s *Study) (*Journal, error) {
	if c.Arena.Bot.Command == "" {
		start, err := builtIn{}.weights(s.Starts())
		if err != nil {
			return nil, fmt.Errorf("study %s: %w", s.Name, err)
		}
		c.subject, c.Plan.Space = builtIn{*start}, s.Space
	}
	journal, err := folder.Resume(s.Name)
	if err != nil || journal.Study.Result != nil || journal.Study.Bot.Hash == c.Plan.Bot.Hash {
		return journal, err
	}
	c.Arena.Warn(fmt.Sprintf("study %s was begun by another build of the bot; this one goes on with its search, and plays the whole final", s.Name))
	if err := journal.UseBuild(c.Plan.Bot.Hash); err != nil {
		return nil, errors.Join(err, journal.Close())
	}
	return journal, nil
}
