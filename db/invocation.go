package db

import (
	"os"
	"time"

	"lifelab/internal/sys/host"
	"lifelab/internal/sys/shell"
)

// An Author is one invocation of the lab. It is zero if a user has deleted its row.
type Author struct {
	Version, Host, Command, StartedAt string
	PID                               int64
	token                             string
}

// authorColumns read the invocation i, which an outer join may not have found.
const authorColumns = `coalesce(i.token, ''), coalesce(i.version, ''), coalesce(i.host, ''), coalesce(i.pid, 0),
	coalesce(i.command, ''), coalesce(i.started_at, '')`

func (a *Author) fields() values {
	return values{&a.token, &a.Version, &a.Host, &a.PID, (*respelt)(&a.Command), &a.StartedAt}
}

func (v *view) author(token string) (a Author, known bool, err error) {
	known, err = v.one("SELECT "+authorColumns+" FROM invocations i WHERE token = ?", values{token}, a.fields())
	return a, known, err
}

func thisProcess(token string) Author {
	machine, _ := os.Hostname()
	return Author{
		Version: host.Version(), Host: asText(machine), PID: int64(os.Getpid()),
		Command: definitionToStore(shell.Join(os.Args...)), StartedAt: timestamp(time.Now()), token: token,
	}
}

// authorID returns the id of an author, stored if it was not, or 0 for an unknown one.
func (tx *Tx) authorID(a Author) (id int64) {
	if a.token == "" || tx.scan("SELECT id FROM invocations WHERE token = ?", values{a.token}, &id) {
		return id
	}
	return tx.insertWithID(withNextID("invocations", "token, version, host, pid, command, started_at"), a.fields()...)
}

func (tx *Tx) selfID() int64 {
	if tx.invocationID == 0 {
		tx.invocationID = tx.authorID(tx.db.self)
	}
	return tx.invocationID
}

// A Contribution is the part of a run that one invocation recorded.
type Contribution struct {
	Author    Author
	StartedAt string
	From, To  int64
	Seconds   float64
}

// Contributions says who wrote each part of a run, oldest first.
func (v *view) Contributions(runID int64) ([]Contribution, error) {
	var s Contribution
	return list(v, `SELECT s.started_at, s.from_generation, s.to_generation, s.seconds, `+authorColumns+`
		FROM stretches s LEFT JOIN invocations i ON i.id = s.invocation_id WHERE s.run_id = ? ORDER BY s.started_at`,
		values{runID}, &s, append(values{&s.StartedAt, &s.From, &s.To, &s.Seconds}, s.Author.fields()...))
}

func (tx *Tx) putContribution(runID, authorID int64, s Contribution) {
	tx.exec(`INSERT OR FAIL INTO stretches (run_id, started_at, invocation_id, from_generation, to_generation, seconds)
		VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET (from_generation, to_generation, seconds) =
			(excluded.from_generation, excluded.to_generation, excluded.seconds)
		WHERE excluded.seconds >= seconds`, runID, s.StartedAt, authorID, s.From, s.To, s.Seconds)
}
