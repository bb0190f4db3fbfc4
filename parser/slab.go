package parser

// slab hands out nodes from a few large allocations, which costs a fraction of
// allocating each one. It is used for the three kinds that make up most of a tree.
type slab[N any] struct {
	free []N
	size int
}

const largestSlab = 1024

func (s *slab[N]) next() *N {
	if len(s.free) == 0 {
		s.size = min(2*s.size+8, largestSlab)
		s.free = make([]N, s.size)
	}
	node := &s.free[0]
	s.free = s.free[1:]
	return node
}
