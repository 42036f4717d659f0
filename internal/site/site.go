// Package site serves a database as pages: its experiments and runs, an SQL box, notes, and the viewer.
//
// Every address is one word and a query, so that links can be relative, as [loopback] needs.
// Each request opens the database for itself, so an idle site holds nothing, and sees the file as it now is.
package site

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"path/filepath"
	"strings"
	"sync"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/page"
	"lifelab/internal/sys/loopback"
	"lifelab/internal/terminal"
	"lifelab/internal/view/web"
	"lifelab/lab"
)

// UsualPort is the one to try first, so that a tunnel can be set up before the site is.
const UsualPort = 8323

// AnyPort stands for [UsualPort] or, if that is taken, a free one.
const AnyPort = -1

// A Site is the pages of one database.
type Site struct {
	Path    string
	Options lab.Options
	// Title says what the viewer calls a run. So does Saved, which hears of each that is saved there.
	Title, Saved func(db.Run) string
}

// Serve says where it listens, and answers until ctx ends.
func (s Site) Serve(ctx context.Context, port int, listening func(address string, port int) error) error {
	s = s.sealed()
	if err := s.open(ctx, db.ReadOnly, func(*lab.Lab) error { return nil }); err != nil {
		return err
	}
	server, err := listen(port)
	if err != nil {
		return err
	}
	if err := listening(server.Address(), server.Port()); err != nil {
		return errors.Join(err, server.Close())
	}
	viewer := web.New(s.view)
	viewer.Note = s.Options.Note
	defer viewer.Close()
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", s.reading(s.home))
	routes.Handle("GET /runs", s.reading(s.runs))
	routes.Handle("GET /show", s.reading(s.show))
	routes.Handle("GET /live", s.reading(s.live))
	routes.Handle("GET /sql", s.reading(s.sql))
	routes.Handle("GET /csv", s.reading(s.csv))
	routes.Handle("GET /view/", viewer)
	routes.HandleFunc("POST /note", s.note)
	return server.Serve(ctx, routes)
}

// sealed sees that no name in a request leads to a file.
func (s Site) sealed() Site {
	s.Options.Sealed, s.Options.SourceDB = true, s.Path
	return s
}

func listen(port int) (*loopback.Server, error) {
	if port != AnyPort {
		return loopback.Listen(port)
	}
	if server, err := loopback.Listen(UsualPort); err == nil {
		return server, nil
	}
	return loopback.Listen(0)
}

func (s Site) open(ctx context.Context, mode db.Mode, use func(*lab.Lab) error) error {
	l, err := lab.OpenContext(ctx, s.Path, mode, s.Options)
	if err != nil {
		return err
	}
	return errors.Join(use(l), l.Close())
}

// A reply is made whole before any of it is sent, so that a slow link keeps no read open.
type reply struct {
	bytes.Buffer
	status int
	// download is the name of a CSV file, or empty for HTML.
	download string
}

func (r *reply) send(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if r.download != "" {
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		w.Header().Set("Content-Disposition", `attachment; filename="`+r.download+`"`)
	}
	w.WriteHeader(cmp.Or(r.status, http.StatusOK))
	_, _ = r.WriteTo(w) // whoever asked has gone
}

// A visit is one request that only reads.
type visit struct {
	*http.Request
	*reply
	lab *lab.Lab
}

// reading answers with a function whose context ends if its page goes, or if it holds up a recorder.
func (s Site) reading(answer func(context.Context, visit) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := new(reply)
		err := s.open(r.Context(), db.ReadOnly, func(l *lab.Lab) error {
			ctx, stop := l.DB().GiveWay(r.Context())
			defer stop()
			return explain(ctx, answer(ctx, visit{r, out, l}))
		})
		if err != nil {
			out = s.failure(err, nil)
		}
		out.send(w)
	})
}

// explain replaces the error of a read that gave way to a recorder.
func explain(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); errors.Is(err, context.Canceled) && !errors.Is(cause, context.Canceled) {
		return fmt.Errorf("%w; ask for less, wait for that work to end, or serve a copy", cause)
	}
	return err
}

func statusOf(err error) int {
	if refusal.Is(err) {
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}

// failure is a page that says what went wrong, and gives back a note that could not be saved.
func (s Site) failure(err error, unsaved *noteForm) *reply {
	out := &reply{status: statusOf(err)}
	_ = s.write(out, "That did not work", "failure", struct {
		Message string
		Note    *noteForm
	}{err.Error(), unsaved}) // the status is enough to go on
	return out
}

var (
	//go:embed site.html
	markup string
	//go:embed site.css
	style string
	//go:embed site.js
	script string

	templates = sync.OnceValue(func() *template.Template {
		helpers := template.FuncMap{"count": terminal.Count, "runPage": runPage, "runViewer": runViewer}
		return template.Must(template.New("").Funcs(helpers).Parse(markup))
	})
)

func render[T any](name string, data T) (template.HTML, error) {
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}

// frame sets a report, or a page of the site's own, among the site's links.
func (s Site) frame(out *reply, p *page.Page, current string, head, foot template.HTML) error {
	links, err := render("links", struct{ File, Current string }{filepath.Base(s.Path), current})
	p.Site = page.Site{Head: links + head, Foot: foot, Style: style, Script: script, Run: runPage, View: viewerOf}
	return cmp.Or(err, p.Write(out))
}

// write writes a page of the site's own, from the template of that name.
func (s Site) write(out *reply, title, name string, data any) error {
	body, err := render(name, data)
	return cmp.Or(err, s.frame(out, &page.Page{Title: title}, name, "", body))
}
