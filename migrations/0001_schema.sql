-- Times are UTC, in ISO 8601. docs/database.md describes every column.

CREATE TABLE invocations (
    id         INTEGER PRIMARY KEY,
    token      TEXT NOT NULL UNIQUE,    -- random; names the lock file that shows it to be alive
    version    TEXT NOT NULL,
    host       TEXT NOT NULL,
    pid        INTEGER NOT NULL,
    command    TEXT NOT NULL,
    started_at TEXT NOT NULL
) STRICT;

CREATE TABLE runs (
    id                 INTEGER PRIMARY KEY AUTOINCREMENT,
    name               TEXT,            -- the first of its names
    dimensions         INTEGER NOT NULL,
    rule               TEXT NOT NULL,
    width              INTEGER,
    height             INTEGER,
    depth              INTEGER,
    edge               TEXT,
    seed               INTEGER,
    density            REAL,
    initial_population INTEGER NOT NULL,
    status             TEXT NOT NULL,
    last_generation    INTEGER NOT NULL,
    final_population   INTEGER NOT NULL,
    peak_population    INTEGER NOT NULL,
    outcome            TEXT,
    settled_at         INTEGER,
    period             INTEGER,
    every              INTEGER NOT NULL,
    pattern            TEXT,            -- what the start was called; its cells are checkpoint 0
    soup_width         INTEGER,
    soup_height        INTEGER,
    soup_depth         INTEGER,
    cells              INTEGER,
    mirror             TEXT,
    neighbourhood      TEXT NOT NULL,
    states             INTEGER NOT NULL,
    birth              INTEGER NOT NULL, -- bit n: born with n neighbours
    survival           INTEGER NOT NULL,
    target_generation  INTEGER NOT NULL, -- what resume aims for; a cap if until_settled
    until_settled      INTEGER NOT NULL,
    kept_generation    INTEGER NOT NULL, -- later rows are a look ahead, which a verdict may cut
    looked_generation  INTEGER,          -- how far a verdict was sought in vain
    proved_generation  INTEGER,          -- where the verdict was found, and reproduce looks again
    failure            TEXT,
    owner              TEXT,            -- the token of the invocation that is recording it
    asked_at           TEXT,
    key                TEXT NOT NULL UNIQUE -- the same in every database
) STRICT;

CREATE INDEX runs_being_recorded ON runs (owner) WHERE owner IS NOT NULL;

CREATE TABLE run_names (
    name   TEXT PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX run_names_by_run ON run_names (run_id);

CREATE TABLE generations (
    run_id     INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    generation INTEGER NOT NULL,
    population INTEGER NOT NULL,
    births     INTEGER,
    deaths     INTEGER,
    PRIMARY KEY (run_id, generation)
) STRICT, WITHOUT ROWID;

CREATE TABLE checkpoints (
    run_id     INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    generation INTEGER NOT NULL,
    digest     TEXT NOT NULL,
    bytes      INTEGER NOT NULL,        -- of its chunks; 0 where only the digest is kept
    PRIMARY KEY (run_id, generation)
) STRICT, WITHOUT ROWID;

CREATE TABLE checkpoint_chunks (
    run_id     INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    part       INTEGER NOT NULL,
    data       BLOB NOT NULL,           -- the parts, joined, are a zstd stream of versioned cells
    PRIMARY KEY (run_id, generation, part),
    FOREIGN KEY (run_id, generation) REFERENCES checkpoints (run_id, generation) ON DELETE CASCADE
) STRICT;

CREATE TABLE stretches (
    run_id          INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    started_at      TEXT NOT NULL,
    invocation_id   INTEGER NOT NULL REFERENCES invocations (id),
    from_generation INTEGER NOT NULL,
    to_generation   INTEGER NOT NULL,
    seconds         REAL NOT NULL,
    PRIMARY KEY (run_id, started_at, invocation_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE objects (
    id         INTEGER PRIMARY KEY,
    rule       TEXT NOT NULL,
    code       TEXT NOT NULL,
    name       TEXT,
    kind       TEXT NOT NULL,
    population INTEGER NOT NULL,
    period     INTEGER NOT NULL,
    dx         INTEGER NOT NULL,
    dy         INTEGER NOT NULL,
    dz         INTEGER NOT NULL,
    UNIQUE (rule, code)
) STRICT;

CREATE TABLE census (
    run_id    INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    object_id INTEGER NOT NULL REFERENCES objects (id),
    count     INTEGER NOT NULL,
    PRIMARY KEY (run_id, object_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE sweeps (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    definition TEXT NOT NULL            -- its flags, when it was last run
) STRICT;

CREATE TABLE sweep_runs (
    sweep_id          INTEGER NOT NULL REFERENCES sweeps (id) ON DELETE CASCADE,
    run_id            INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    target_generation INTEGER NOT NULL, -- what this sweep asked for; the run itself may go further
    until_settled     INTEGER NOT NULL,
    generation        INTEGER,          -- where this sweep ends the run; NULL until it has got there
    population        INTEGER,
    PRIMARY KEY (sweep_id, run_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE searches (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    name           TEXT,                -- the first of its names
    rule           TEXT NOT NULL,
    soups          INTEGER NOT NULL,
    unsettled      INTEGER NOT NULL,
    width          INTEGER,
    height         INTEGER,
    depth          INTEGER,
    edge           TEXT,
    soup_width     INTEGER NOT NULL,
    soup_height    INTEGER NOT NULL,
    soup_depth     INTEGER NOT NULL,
    density        REAL,
    cells          INTEGER,
    mirror         TEXT,
    generations    INTEGER NOT NULL,
    max_population INTEGER NOT NULL,
    key            TEXT NOT NULL UNIQUE
) STRICT;

-- A name is shared by the searches of one command.
CREATE TABLE search_names (
    search_id INTEGER NOT NULL REFERENCES searches (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    PRIMARY KEY (search_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE findings (
    search_id   INTEGER NOT NULL REFERENCES searches (id) ON DELETE CASCADE,
    object_id   INTEGER NOT NULL REFERENCES objects (id),
    count       INTEGER NOT NULL,
    escaped     INTEGER NOT NULL,
    sample_seed INTEGER NOT NULL,
    PRIMARY KEY (search_id, object_id)
) STRICT, WITHOUT ROWID;

-- A search's totals are the sums over its ranges. They are kept apart so that merge can take
-- just those that it lacks.
CREATE TABLE seed_ranges (
    search_id     INTEGER NOT NULL REFERENCES searches (id) ON DELETE CASCADE,
    first_seed    INTEGER NOT NULL,
    last_seed     INTEGER NOT NULL,
    unsettled     INTEGER NOT NULL,
    method        INTEGER NOT NULL,     -- the version of the prover; another may settle more soups
    invocation_id INTEGER NOT NULL REFERENCES invocations (id),
    PRIMARY KEY (search_id, first_seed)
) STRICT, WITHOUT ROWID;

CREATE TABLE range_findings (
    search_id   INTEGER NOT NULL,
    first_seed  INTEGER NOT NULL,
    object_id   INTEGER NOT NULL REFERENCES objects (id),
    count       INTEGER NOT NULL,
    escaped     INTEGER NOT NULL,
    sample_seed INTEGER NOT NULL,
    PRIMARY KEY (search_id, first_seed, object_id),
    FOREIGN KEY (search_id, first_seed) REFERENCES seed_ranges (search_id, first_seed) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Each run of each sweep, as it stood where that sweep ends it.
CREATE VIEW sweep_results AS
SELECT s.name AS sweep, r.id AS run_id, r.dimensions, r.rule, r.width, r.height, r.depth, r.edge,
       r.pattern, r.soup_width, r.soup_height, r.soup_depth, r.seed, r.density, r.cells, r.mirror, r.every,
       CASE WHEN m.generation IS NOT NULL THEN 'done' WHEN r.status = 'failed' THEN 'failed' ELSE 'unfinished' END AS status,
       r.initial_population, m.generation AS last_generation, m.population AS final_population,
       m.population / (1.0 * r.width * r.height * r.depth) AS final_density,
       CASE WHEN r.settled_at <= m.generation THEN r.outcome END AS outcome,
       CASE WHEN r.settled_at <= m.generation THEN r.settled_at END AS settled_at,
       CASE WHEN r.settled_at <= m.generation THEN r.period END AS period
FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id JOIN runs r ON r.id = m.run_id;

CREATE VIEW run_objects AS
SELECT c.run_id, o.rule, o.code, o.name, o.kind, o.population, o.period, o.dx, o.dy, o.dz, c.count
FROM census c JOIN objects o ON o.id = c.object_id;

CREATE VIEW search_objects AS
SELECT s.id AS search_id, o.rule, o.code, o.name, o.kind, o.population, o.period,
       o.dx, o.dy, o.dz, f.count, f.escaped, 1.0 * f.count / s.soups AS per_soup, f.sample_seed
FROM findings f JOIN searches s ON s.id = f.search_id JOIN objects o ON o.id = f.object_id;

-- The same under each name that a search was given.
CREATE VIEW search_results AS
SELECT n.name AS search, o.* FROM search_names n JOIN search_objects o ON o.search_id = n.search_id;
