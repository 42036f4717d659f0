package measure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"lifelab/internal/engine/pool"
	"lifelab/internal/pattern/tiling"
	"lifelab/life"
)

// The number of groups of cells that touch, and the cells in the largest.
//
// A rod is four rows of 64 cells, two high and two deep. Cells in the same or neighbouring columns of a rod
// always touch, so each run of occupied columns is one node of a union-find forest, and words of bits show
// which runs of neighbouring rods meet. A brick is the rods of two blocks, one behind the other.
// That holds only of squares and cubes. On other lattices a rod is one row, and a brick half of a block.
func init() {
	define(definition{
		names: []string{"clusters", "largest_cluster"}, take: clusters, room: clustersRoom,
		corrections: []correction{clustersWereOnTheGrid},
	})
}

// clustersRoom is for a world whose every other column is occupied. Bricks overhang it at both ends of an axis.
func clustersRoom(law life.Law, space life.Space) float64 {
	size, thick := space.Size(), thickness(law)
	along := func(side, step int64) float64 { return float64(side/step + 2) }
	bricks := along(size.W, life.BlockSide) * along(size.H, life.BlockSide) * float64(2-thick)
	if size.D > 0 {
		bricks *= along(size.D, 1<<thick)
	}
	return bricks * (brickBytes + brickRods*life.BlockSide/2*nodeBytes)
}

func clustersWereOnTheGrid(_ string, law life.Law, _ life.Space) string {
	if tiling.Of(law) != tiling.Cubes {
		return "cells touched as they do on the grid that they are stored in, and not as on their lattice"
	}
	return ""
}

type rod struct {
	// rows are by depth and then height.
	rows [2][2]uint64
	// columns marks those that are occupied, and starts the first of each run.
	columns, starts uint64
	firstNode       uint32
}

type brick struct {
	corner life.Point
	// number is its place among the bricks.
	number int
	rods   [brickRods]rod
}

const (
	rodsLevel  = 5
	brickRods  = 1 << rodsLevel
	brickBytes = 2048
)

// thickness is 1 if a rod is two rows high and deep, and 0 if it is one.
func thickness(law life.Law) int64 {
	if tiling.Of(law) == tiling.Cubes {
		return 1
	}
	return 0
}

// A labelling gives each cell a node, and joins the nodes of cells that touch.
// Its positions count from the scene's origin.
type labelling struct {
	forest
	touches []touch
	thick   int64
	bricks  []*brick
	at      map[life.Point]*brick
	// recent has the last that was looked up of each parity, since a cell and its neighbours lie in unlike ones.
	recent [8]*brick

	// A thread's copy keeps to the bricks from one number up to another, and notes when it would have left them.
	from, to int
	strayed  bool
}

func clusters(ctx context.Context, s Scene) ([]float64, error) {
	l := &labelling{touches: touchesOf(s), thick: thickness(s.Law), at: map[life.Point]*brick{}, to: math.MaxInt}
	if err := l.lay(ctx, s); err != nil {
		return nil, err
	}
	edge, threads := rimOf(s), s.threadsFor(int64(len(l.parents)))
	unfinished := make([][]*brick, threads)
	pool.New(threads).Run(threads, func(_, part int) {
		own := *l
		own.from, own.to = len(l.bricks)*part/threads, len(l.bricks)*(part+1)/threads
		for _, b := range l.bricks[own.from:own.to] {
			own.plantRuns(b)
		}
		unfinished[part] = own.joinAll(ctx, l.bricks[own.from:own.to], edge)
	})
	l.joinAll(ctx, slices.Concat(unfinished...), edge)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	groups, largest := l.census()
	return []float64{float64(groups), float64(largest)}, nil
}

// lay puts a scene's cells into bricks, and numbers their runs.
func (l *labelling) lay(ctx context.Context, s Scene) (err error) {
	s.Threads = 1
	origin := s.origin()
	eachOccupied(s, func(corner life.Point, rows []uint64) bool {
		if err == nil {
			l.addRows(corner.Sub(origin), rows)
			err = cmp.Or(ctx.Err(), s.afford(float64(len(l.bricks))*brickBytes))
		}
		return err == nil
	})
	// Each thread is to have a part of the world in one piece.
	slices.SortStableFunc(l.bricks, func(a, b *brick) int { return cmp.Compare(a.corner.Z, b.corner.Z) })
	var nodes int64
	for number, b := range l.bricks {
		b.number = number
		for i := range b.rods {
			r := &b.rods[i]
			r.starts, r.firstNode = r.columns&^(r.columns<<1), uint32(nodes)
			nodes += int64(bits.OnesCount64(r.starts))
		}
	}
	if err := cmp.Or(err, s.afford(float64(len(l.bricks))*brickBytes+float64(nodes)*nodeBytes)); err != nil {
		return err
	}
	if nodes > maxNodes {
		return fmt.Errorf("%w: the cells are in more than 2^32 runs", life.ErrOverflow)
	}
	l.forest = newForest(nodes)
	return nil
}

func (l *labelling) addRows(at life.Point, rows []uint64) {
	for len(rows) > 0 {
		top := at.Y & (l.brickHeight() - 1)
		part := rows[:min(int64(len(rows)), l.brickHeight()-top)]
		if !blank(part) {
			b := l.brickAt(at)
			if b == nil {
				b = &brick{corner: l.brickCorner(at)}
				l.bricks, l.at[b.corner] = append(l.bricks, b), b
			}
			for y, row := range part {
				r, cells := l.rowOf(b, top+int64(y), at.Z)
				*cells = row
				r.columns |= row
			}
		}
		at.Y, rows = at.Y+int64(len(part)), rows[len(part):]
	}
}

// joinAll returns the bricks that touch another thread's, and are to be joined again.
func (l *labelling) joinAll(ctx context.Context, bricks []*brick, edge *rim) (unfinished []*brick) {
	for i := 0; i < len(bricks) && ctx.Err() == nil; i++ {
		l.strayed = false
		l.joinNeighbours(bricks[i])
		l.joinAcrossSeams(bricks[i], edge)
		if l.strayed {
			unfinished = append(unfinished, bricks[i])
		}
	}
	return unfinished
}

func (l *labelling) brickHeight() int64 { return brickRods << l.thick }

func (l *labelling) brickCorner(p life.Point) life.Point {
	return life.Point{X: p.X &^ (life.BlockSide - 1), Y: p.Y &^ (l.brickHeight() - 1), Z: p.Z &^ l.thick}
}

// rowOf returns the cells so far down a brick in the plane at z, and their rod.
func (l *labelling) rowOf(b *brick, y, z int64) (*rod, *uint64) {
	r := &b.rods[y>>(l.thick&1)]
	return r, &r.rows[z&l.thick&1][y&l.thick&1]
}

// brickAt returns the brick that holds a position, or nil.
func (l *labelling) brickAt(p life.Point) *brick {
	corner := l.brickCorner(p)
	recent := &l.recent[p.X>>life.BlockLevel&1|p.Y>>(rodsLevel+l.thick)&1<<1|p.Z>>l.thick&1<<2]
	if *recent == nil || (*recent).corner != corner {
		*recent = l.at[corner]
	}
	if b := *recent; b != nil && (b.number < l.from || b.number >= l.to) {
		l.strayed = true
		return nil
	}
	return *recent
}

func (l *labelling) plantRuns(b *brick) {
	for i := range b.rods {
		r := &b.rods[i]
		for node, rest := r.firstNode, r.columns; rest != 0; node++ {
			run := lowestRun(rest)
			l.plant(node, bits.OnesCount64(r.rows[0][0]&run)+bits.OnesCount64(r.rows[0][1]&run)+
				bits.OnesCount64(r.rows[1][0]&run)+bits.OnesCount64(r.rows[1][1]&run))
			rest &^= run
		}
	}
}

// node is that of the run which has column x.
func (r *rod) node(x int) uint32 {
	return r.firstNode + uint32(bits.OnesCount64(r.starts<<((63-x)&63))) - 1
}

// facing marks the columns with a cell that lies against the rod so far down and back, each -1, 0 or 1.
func (r *rod) facing(down, back int) uint64 {
	top, bottom, front, rear := max(down, 0), min(down+1, 1), max(back, 0), min(back+1, 1)
	return r.rows[front][top] | r.rows[front][bottom] | r.rows[rear][top] | r.rows[rear][bottom]
}

// earlierRods are the moves down and back to half of a rod's neighbours. The other half come to it.
var earlierRods = [...]struct{ down, back int }{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func (l *labelling) joinNeighbours(b *brick) {
	for _, move := range earlierRods {
		for right := -1; right <= 1; right++ {
			if move.down == 0 && move.back == 0 && right > 0 {
				break
			}
			level := b.corner.Add(life.Point{X: int64(right) * life.BlockSide, Z: int64(move.back) << l.thick})
			within, beyond := l.brickAt(level), l.brickAt(level.Add(life.Point{Y: int64(move.down) * l.brickHeight()}))
			for i := 0; i < len(b.rods) && (within != nil || beyond != nil); i++ {
				other, j := within, (i+move.down)&(len(b.rods)-1)
				if j != i+move.down {
					other = beyond
				}
				switch {
				case other == nil || b.rods[i].columns == 0:
				case l.thick == 0:
					l.joinRows(&b.rods[i], &other.rods[j], i, right, move.down, move.back)
				default:
					l.joinRods(&b.rods[i], &other.rods[j], right, move.down, move.back)
				}
			}
		}
	}
}

// joinRods joins the runs that touch, of a rod and the one at a move from it.
func (l *labelling) joinRods(a, b *rod, right, down, back int) {
	ours, theirs := a.facing(down, back), b.facing(-down, -back)
	switch {
	case right < 0 && ours&(theirs>>63) != 0:
		l.join(a.node(0), b.node(63))
	case right > 0 && (ours>>63)&theirs != 0:
		l.join(a.node(63), b.node(0))
	case right == 0 && a != b:
		// Two runs that share columns are joined once, at the last of those, to which a sum carries any contact.
		shared := a.columns & b.columns
		contacts := (ours&(theirs|theirs<<1|theirs>>1) | theirs&(ours<<1|ours>>1)) & shared
		l.joinAt(a, b, (contacts|shared&^(shared+contacts))&^(shared>>1), 0)
		ours, theirs = ours&^shared, theirs&^shared
		l.joinAt(a, b, ours&(theirs<<1), -1)
		l.joinAt(a, b, ours&(theirs>>1), 1)
	}
}

// joinAt joins a's run at each of some columns to b's run a little to the right of it.
func (l *labelling) joinAt(a, b *rod, columns uint64, right int) {
	for ; columns != 0; columns &= columns - 1 {
		x := bits.TrailingZeros64(columns)
		l.join(a.node(x), b.node(x+right))
	}
}
