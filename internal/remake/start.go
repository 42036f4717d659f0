package remake

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/input/lazy"
	"lifelab/internal/pattern/format"
	"lifelab/internal/pattern/tiling"
	"lifelab/internal/plan"
	"lifelab/internal/run"
	"lifelab/life"
)

// ErrTooLarge says that a command's files would not fit the room that there is for them.
var ErrTooLarge = errors.New("its files are too large")

// A pattern of more cells than these is packed, and in 2D is written as a tree.
const mostPlain, mostListed = 1 << 16, 1 << 24

// A Speller spells the commands of one database. Those with the same start share its file.
type Speller struct {
	Lab   *run.Lab
	Kinds []experiment.Kind
	// Room is how many more bytes the files of starts may have.
	Room int

	files map[startKey]*File
}

// A startKey has all that decides how a pattern file is read, but for the flags that go with it.
type startKey struct {
	label, cells string
	space        life.Space
	tiling       tiling.Tiling
	dimensions   int
}

// upTo returns the command that records a run's start as far as is asked.
func (s *Speller) upTo(ctx context.Context, stored db.Run, ask plan.Draft, more ...string) (Command, error) {
	flags, files, err := s.startOf(ctx, stored)
	var implied []string
	if stored.IsWholeChain(ask.Goal) {
		implied = []string{"until", "generations"}
	}
	return Command{Files: files}.Then(slices.Concat([]string{"run"}, flags, ask.Flags(implied...), more)...), err
}

// startOf gives a pattern by its label if that means its cells in any folder, and otherwise as a file.
func (s *Speller) startOf(ctx context.Context, stored db.Run) (flags []string, files []*File, _ error) {
	draft, c := stored.Draft(), Command{Files: RuleFiles(stored.Law)}
	if !stored.IsSoup() && stored.InitialPopulation > mostPlain {
		// A file is hardly ever smaller than the checkpoint, which is known without reading a cell.
		kept, err := s.Lab.DB.Checkpoints(stored.ID)
		if err != nil || len(kept) > 0 && kept[0].Bytes > int64(s.Room) && len(s.files) == 0 {
			return nil, nil, cmp.Or(err, ErrTooLarge)
		}
	}
	pattern, added, err := s.Lab.PatternsOf(s.Lab.DB, stored)
	if err != nil {
		return nil, nil, err
	}
	for i, cells := range []*life.Cells{pattern, added} {
		label := []*string{&draft.Pattern, &draft.Edits.Add.Pattern}[i]
		if cells == nil || start.IsPublic(*label, cells, stored.Plan) {
			continue
		}
		file, err := s.patternFile(ctx, *label, cells, stored.Plan)
		if err != nil {
			return nil, nil, err
		}
		*label, c = file.Name, c.with(file)
	}
	if draft.AvalancheCap == start.DefaultCap {
		draft.AvalancheCap = 0
	}
	flags = draft.Flags("generations")
	if draft.Space.Unbounded() && start.HasWorld(draft.Pattern) {
		flags = append(flags, "--size", "none")
	}
	return flags, c.Files, nil
}

// carry makes room for a file.
func (s *Speller) carry(file *File) (*File, error) {
	if len(file.Data) > s.Room {
		return nil, ErrTooLarge
	}
	s.Room -= len(file.Data)
	return file, nil
}

func (s *Speller) patternFile(ctx context.Context, label string, cells *life.Cells, p db.Plan) (*File, error) {
	key := startKey{label, plan.CellsKey(cells), p.Space, tiling.Of(p.Law), p.Law.Dimensions()}
	if known := s.files[key]; known != nil {
		return known, nil
	}
	form := format.Default(p.Law)
	extension := "." + form.Name
	if cells.Population() > mostListed && key.dimensions == 2 {
		form, _ = format.Named("macrocell")
		extension = ".mc"
	}
	frames := func(visit func(format.Frame) error) error { return visit(format.Frame{Cells: cells}) }
	text := &limited{room: s.Room}
	var out io.WriteCloser = text
	if cells.Population() > mostPlain {
		out, extension = gzip.NewWriter(text), extension+".gz"
	}
	_, err := form.Write(ctx, out, format.Series{Law: p.Law, Space: p.Space, Count: 1, Frames: frames})
	if err := cmp.Or(err, out.Close()); err != nil {
		return nil, err
	}
	if s.files == nil {
		s.files = map[startKey]*File{}
	}
	s.files[key], err = s.carry(newFile(label, extension, text.data.Bytes()))
	return s.files[key], err
}

// stemPattern finds what is worth keeping of a label: no folder, run's id or earlier digest.
var stemPattern = lazy.Regexp(`(?:^|[/\\])([A-Za-z][\w-]{0,40}?)(?:-[0-9a-f]{8})?(?:[.@][^/\\]*)?$`)

func newFile(label, extension string, data []byte) *File {
	stem := "start"
	if found := stemPattern.FindStringSubmatch(label); found != nil && !strings.HasPrefix(found[0], "last@") {
		stem = found[1]
	}
	sum := sha256.Sum256(data)
	return &File{fmt.Sprintf("%s-%x%s", stem, sum[:4], extension), data}
}

// A limited is a buffer that fails once it is full.
type limited struct {
	data bytes.Buffer
	room int
}

func (l *limited) Write(more []byte) (int, error) {
	l.room -= len(more)
	if l.room < 0 {
		return 0, ErrTooLarge
	}
	return l.data.Write(more)
}

func (*limited) Close() error { return nil }
