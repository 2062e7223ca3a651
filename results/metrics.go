package results

import "encoding/json"

// Metrics are the named numbers that a bot reported about one case. They cannot
// be changed, and two with the same content are equal. The zero value has none.
type Metrics struct {
	object string // JSON, with the names in order
}

// NewMetrics returns metrics with the given values, which must be finite.
func NewMetrics(values map[string]float64) (Metrics, error) {
	if len(values) == 0 {
		return Metrics{}, nil
	}
	object, err := json.Marshal(values)
	return Metrics{string(object)}, err
}

// Values returns the numbers by name, in a new map.
func (m Metrics) Values() map[string]float64 {
	values := make(map[string]float64)
	_ = json.Unmarshal([]byte(m.object), &values) // fails only if there are none
	return values
}

// MarshalJSON returns an object with a number for each name.
func (m Metrics) MarshalJSON() ([]byte, error) {
	if m.object == "" {
		return []byte("{}"), nil
	}
	return []byte(m.object), nil
}

// UnmarshalJSON reads an object with a number for each name.
func (m *Metrics) UnmarshalJSON(text []byte) error {
	var values map[string]float64
	err := json.Unmarshal(text, &values)
	if err == nil {
		*m, err = NewMetrics(values)
	}
	return err
}
