package settle

// sets is a union-find forest over the numbers below its length.
type sets []int32

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// find returns the lowest member of i's set.
func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// count is how many sets there are.
func (s sets) count() (n int) {
	for i, parent := range s {
		if int(parent) == i {
			n++
		}
	}
	return n
}

func (s sets) same(i, j int32) bool { return s.find(i) == s.find(j) }

func (s sets) join(i, j int32) {
	i, j = s.find(i), s.find(j)
	s[max(i, j)] = min(i, j)
}
