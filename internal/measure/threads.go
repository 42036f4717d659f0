package measure

import (
	"sync"

	"lifelab/life"
)

// threadWords is the least work that pays for a thread, in words of 64 cells.
const threadWords = 8 << 10

// apart keeps threads off one another's cache lines.
type apart [128]byte

func (s Scene) threadsIn(region life.Box) int {
	size := region.Size()
	return s.threadsFor((size.W + 63) / 64 * size.H * size.D)
}

func (s Scene) threadsFor(words int64) int {
	return int(max(min(int64(s.Threads), words/threadWords), 1))
}

// spares keeps scratch from one generation to the next, as a small world's measures would mostly be collecting garbage.
// It is for small things only, since it may keep one for each core.
type spares[T any] struct{ sync.Pool }

func (s *spares[T]) take() *T {
	if used, found := s.Get().(*T); found {
		return used
	}
	return new(T)
}
