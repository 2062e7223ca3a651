// Package splitmix has the hash function that the simulator, the bounds and the searches share.
package splitmix

// Mix is the output function of SplitMix64. Each bit of x changes about half of the result's.
func Mix(x uint64) uint64 {
	x = (x + 1) * 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}
