package studio

import (
	"iter"
	"time"

	"lifelab/internal/view/scene"
)

// surveyWait is the longest that a film waits for the curve and the verdict.
const surveyWait = 5 * time.Second

// Pictures yields the frames of the configured film, or stops at an error.
func (s *Studio) Pictures() iter.Seq2[*scene.Picture, error] {
	return func(yield func(*scene.Picture, error) bool) {
		film := s.config.Film
		if err := s.frameFilm(); err != nil {
			yield(nil, err)
			return
		}
		for g := s.config.At; ; g += min(film.Step, film.To-g) {
			if err := s.await(g); err != nil {
				yield(nil, err)
				return
			}
			s.moveCamera(time.Second/time.Duration(s.Speed), g > s.config.At)
			if !yield(s.compose(scene.Fine), nil) || g == film.To {
				return
			}
			film.Progress(g)
		}
	}
}

// frameFilm points a camera that will not follow the cells at both the first frame and the last.
func (s *Studio) frameFilm() error {
	s.Playing = false
	if err := s.await(s.config.Film.To); err != nil {
		return err
	}
	last := s.subject()
	if err := s.await(s.config.At); err != nil {
		return err
	}
	s.moveCamera(0, false)
	if !s.Follow {
		s.frame(s.subject().Union(last), s.Zoom)
	}
	for late := time.After(surveyWait); !s.Bare && !s.player.Status().Surveyed; {
		select {
		case <-s.news:
		case <-late:
			return nil
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
	return nil
}

// await blocks until a generation is ready to draw.
func (s *Studio) await(generation int64) error {
	s.seek(generation)
	s.ask()
	for s.status = s.player.Status(); s.status.Busy; s.status = s.player.Status() {
		select {
		case <-s.news:
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
	if s.status.Err != nil {
		return advise(s.status.Err)
	}
	return s.ctx.Err()
}
