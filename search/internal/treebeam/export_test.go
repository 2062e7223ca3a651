package treebeam

// Layer shows the tests the current states.
func (b *Beam[T]) Layer() []State[T] { return b.layer }
