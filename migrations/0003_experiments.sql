-- An UPDATE here gives an added column its value in the older rows. It may use only the columns of format 1,
-- and names other tables with main, as it also stands in for the column where a file is read as it is.

-- An earlier census is known to be whole if it is of an unbounded world. In any other, an object's population
-- is the least over its phases, so the difference is exact only for still lifes, or where it is 0.
ALTER TABLE runs ADD COLUMN uncounted_cells INTEGER;
UPDATE runs SET uncounted_cells = CASE WHEN outcome IS NULL THEN NULL WHEN edge IS NULL THEN 0 ELSE (
    SELECT iif(g.population = total(c.count * o.population) OR total(o.kind != 'still') = 0,
               g.population - CAST(total(c.count * o.population) AS INTEGER), NULL)
    FROM main.generations g LEFT JOIN main.census c ON c.run_id = g.run_id LEFT JOIN main.objects o ON o.id = c.object_id
    WHERE g.run_id = runs.id AND g.generation = runs.settled_at) END;

ALTER TABLE seed_ranges ADD COLUMN uncounted_cells INTEGER;
UPDATE seed_ranges SET uncounted_cells = (
    SELECT 0 FROM main.searches s WHERE s.id = seed_ranges.search_id AND s.edge IS NULL);

-- Whether it was ever asked for by itself, and so outlives the sweeps or the names that it has.
ALTER TABLE runs ADD COLUMN standalone INTEGER NOT NULL DEFAULT 1;
UPDATE runs SET standalone = (
    SELECT coalesce(max(i.command IS NULL OR i.command NOT LIKE '% sweep %' OR i.command LIKE '% run %'), 1)
    FROM main.stretches s LEFT JOIN main.invocations i ON i.id = s.invocation_id WHERE s.run_id = runs.id);

ALTER TABLE searches ADD COLUMN standalone INTEGER NOT NULL DEFAULT 0;
UPDATE searches SET standalone = EXISTS (
    SELECT 1 FROM main.seed_ranges r JOIN main.invocations i ON i.id = r.invocation_id
    WHERE r.search_id = searches.id AND i.command LIKE '% search %' AND i.command NOT LIKE '% --name%');

CREATE TRIGGER lab_run_left_sweep AFTER DELETE ON sweep_runs BEGIN
    UPDATE runs SET standalone = 1
        WHERE id = old.run_id AND NOT EXISTS (SELECT 1 FROM sweep_runs WHERE run_id = old.run_id);
END;

-- The version of the measure that its values are those of.
ALTER TABLE run_measures ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

-- Whether the run's verdict is this sweep's result too. One that only another experiment sought or reached is not.
ALTER TABLE sweep_runs ADD COLUMN with_verdict INTEGER NOT NULL DEFAULT 0;
UPDATE sweep_runs SET with_verdict = EXISTS (
    SELECT 1 FROM main.runs r WHERE r.id = sweep_runs.run_id AND r.settled_at <= sweep_runs.generation);

-- The probabilities of birth and survival at some counts, as in B3=0.9,S2..3=0.95.
ALTER TABLE runs ADD COLUMN chances TEXT;

-- How many flips a chain has, and the generations within which each must lead to a cycle.
ALTER TABLE runs ADD COLUMN avalanches INTEGER;
ALTER TABLE runs ADD COLUMN avalanche_cap INTEGER;

-- Each is stored whole as it begins.
CREATE TABLE avalanches (
    run_id     INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    generation INTEGER NOT NULL,        -- the first whose cells have the flip
    x          INTEGER NOT NULL,
    y          INTEGER NOT NULL,
    z          INTEGER NOT NULL,
    duration   INTEGER NOT NULL,        -- from there to the first of the cycle, or the cap
    size       INTEGER NOT NULL,
    period     INTEGER,                 -- NULL if it is capped
    capped     INTEGER NOT NULL,
    PRIMARY KEY (run_id, generation)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER lab_run_with_avalanches_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM avalanches WHERE run_id = old.id;
END;

DROP VIEW IF EXISTS generation_measures;

-- The measures as columns. The lab adds one for any other measure when it is first asked for.
CREATE VIEW generation_measures AS
SELECT run_id, generation,
       CAST(max(value) FILTER (WHERE name = 'live') AS INTEGER) AS live,
       CAST(max(value) FILTER (WHERE name = 'box_width') AS INTEGER) AS box_width,
       CAST(max(value) FILTER (WHERE name = 'box_height') AS INTEGER) AS box_height,
       CAST(max(value) FILTER (WHERE name = 'box_depth') AS INTEGER) AS box_depth,
       max(value) FILTER (WHERE name = 'radius') AS radius,
       max(value) FILTER (WHERE name = 'entropy') AS entropy,
       CAST(max(value) FILTER (WHERE name = 'clusters') AS INTEGER) AS clusters,
       CAST(max(value) FILTER (WHERE name = 'largest_cluster') AS INTEGER) AS largest_cluster,
       CAST(max(value) FILTER (WHERE name = 'damage') AS INTEGER) AS damage,
       CAST(max(value) FILTER (WHERE name = 'activity') AS INTEGER) AS activity
FROM measures GROUP BY run_id, generation;

DROP VIEW IF EXISTS sweep_results;

-- Each run of each sweep, as it stood where that sweep ends it. One that has frozen has no more activity.
CREATE VIEW sweep_results AS
SELECT s.name AS sweep, r.id AS run_id, r.dimensions, r.rule, r.width, r.height, r.depth, r.edge,
       r.pattern, r.soup_width, r.soup_height, r.soup_depth, r.seed, r.density, r.cells, r.mirror, r.every,
       CASE WHEN m.population > m.max_population THEN 'outgrown' WHEN m.generation IS NOT NULL THEN 'done'
            WHEN r.status = 'failed' THEN 'failed' ELSE 'unfinished' END AS status,
       r.initial_population, m.generation AS last_generation, m.population AS final_population,
       m.population / (1.0 * r.width * r.height * r.depth) AS final_density,
       CASE WHEN m.with_verdict THEN r.outcome END AS outcome,
       CASE WHEN m.with_verdict THEN r.settled_at END AS settled_at,
       CASE WHEN m.with_verdict THEN r.period END AS period,
       r.family, r."range", r.neighbourhood, r.hollow, r.symmetry, r.per_decade, m.max_population,
       r.shift_x, r.shift_y, r.shift_z, r.added, r.turn, r.offset_x, r.offset_y, r.offset_z,
       r.flip, r.flip_x, r.flip_y, r.flip_z, r.synchrony, r.noise,
       CASE WHEN m.with_verdict THEN r.uncounted_cells END AS uncounted_cells,
       m.target_generation AS generations,
       iif(m.generation = r.last_generation, r.peak_population, max(m.population, (
           SELECT max(population) FROM generations WHERE run_id = r.id AND generation <= m.generation))) AS peak_population,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'live')
           AS final_live,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'box_width')
           AS final_box_width,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'box_height')
           AS final_box_height,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'box_depth')
           AS final_box_depth,
       (SELECT value FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'radius')
           AS final_radius,
       (SELECT value FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'entropy')
           AS final_entropy,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'clusters')
           AS final_clusters,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'largest_cluster')
           AS final_largest_cluster,
       (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'damage')
           AS final_damage,
       r.chances, r.avalanches, r.avalanche_cap,
       iif(m.with_verdict AND r.outcome IN ('still', 'extinct'),
           (SELECT 0 FROM run_measures WHERE run_id = r.id AND name = 'activity'),
           (SELECT CAST(value AS INTEGER) FROM measures WHERE run_id = r.id AND generation = m.generation AND name = 'activity'))
           AS final_activity
FROM sweep_runs m JOIN sweeps s ON s.id = m.sweep_id JOIN runs r ON r.id = m.run_id;

-- Seeds that a search is to count again: their totals were an earlier prover's, or could not be merged.
CREATE TABLE pending_seeds (
    search_id  INTEGER NOT NULL REFERENCES searches (id) ON DELETE CASCADE,
    first_seed INTEGER NOT NULL,
    last_seed  INTEGER NOT NULL,
    PRIMARY KEY (search_id, first_seed, last_seed)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER lab_search_with_pending_seeds_deleted AFTER DELETE ON searches BEGIN
    DELETE FROM pending_seeds WHERE search_id = old.id;
END;

CREATE INDEX lab_survey_rules_by_rule ON survey_rules (rule);

-- The masks, as in runs, of the rules that were searched or surveyed. The lab fills in those of older rows.
CREATE TABLE rule_masks (
    rule     TEXT PRIMARY KEY,
    birth    INTEGER NOT NULL,
    survival INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

DROP VIEW IF EXISTS rule_counts;

-- Every count that gives birth or survival, whichever way it is stored.
CREATE VIEW rule_counts AS
WITH RECURSIVE bits (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM bits WHERE n < 26),
masks AS (SELECT rule, birth, survival FROM runs WHERE birth IS NOT NULL UNION SELECT rule, birth, survival FROM rule_masks)
SELECT rule, 'birth' AS effect, n AS min_count, n AS max_count FROM masks, bits WHERE birth >> n & 1
UNION SELECT rule, 'survival', n, n FROM masks, bits WHERE survival >> n & 1
UNION SELECT rule, effect, min_count, max_count FROM rule_intervals;

-- Each is on a run, or else on the experiment of that kind and name.
CREATE TABLE notes (
    run_id     INTEGER REFERENCES runs (id) ON DELETE CASCADE,
    kind       TEXT,
    name       TEXT,
    written_at TEXT NOT NULL,
    text       TEXT NOT NULL,
    CHECK ((run_id IS NULL) = (kind IS NOT NULL) AND (kind IS NULL) = (name IS NULL))
) STRICT;

CREATE INDEX lab_notes_by_run ON notes (run_id);

CREATE TRIGGER lab_run_with_notes_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM notes WHERE run_id = old.id;
END;

-- An experiment, as it is stored before any of its work.
CREATE TABLE experiment_plans (
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    total      INTEGER NOT NULL,        -- what its commands ask for together, each run, soup, rule, question or seed once
    shard      TEXT,                    -- i/n, if this file has been asked for no more than that
    cut_off    INTEGER NOT NULL,        -- whether the last work that was begun has yet to come to its end
    started_at TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE experiment_commands (
    kind     TEXT NOT NULL,
    name     TEXT NOT NULL,
    key      TEXT NOT NULL,             -- a digest of its settings and inputs
    settings TEXT NOT NULL,             -- JSON: each flag's values, and the layer that they came from
    given_at TEXT NOT NULL,
    finished INTEGER NOT NULL,          -- whether all of its work was once stored
    failure  TEXT,
    PRIMARY KEY (kind, name, key)
) STRICT;

-- The patterns, lists, rule files and generations of runs that a command names.
CREATE TABLE command_inputs (
    command TEXT NOT NULL,              -- a key in experiment_commands
    role    TEXT NOT NULL,              -- pattern, list, rule or cells
    name    TEXT NOT NULL,              -- as the command has it
    pattern TEXT NOT NULL,              -- the one that a rule file was sought for, or empty
    digest  TEXT NOT NULL,
    PRIMARY KEY (command, role, name, pattern)
) STRICT, WITHOUT ROWID;

CREATE TABLE input_chunks (
    digest TEXT NOT NULL,
    part   INTEGER NOT NULL,
    data   BLOB NOT NULL,               -- the parts, joined, are a zstd stream
    PRIMARY KEY (digest, part)
) STRICT;

-- Who has an experiment in hand.
CREATE TABLE experiment_workers (
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    owner       TEXT NOT NULL,          -- an invocation's token, or "queued" and Slurm's jobs
    started_at  TEXT NOT NULL,
    done_before INTEGER NOT NULL,
    PRIMARY KEY (kind, name, owner)
) STRICT, WITHOUT ROWID;

-- Whether a later command of the sweep has yet to take the run further, or to measure it.
ALTER TABLE sweep_runs ADD COLUMN awaited INTEGER NOT NULL DEFAULT 0;

-- A collide is kept as a sweep is, and says of each run that has a verdict what became of the two objects.
ALTER TABLE sweeps ADD COLUMN kind TEXT NOT NULL DEFAULT 'sweep';
ALTER TABLE sweep_runs ADD COLUMN effect TEXT;

-- Each collision that is done. Products are codes, as in "4 xp2_7 + xs4_33", and empty if nothing is left.
CREATE VIEW collisions AS
SELECT s.name, r.id AS run_id, iif(m.with_verdict, r.outcome, NULL) AS outcome,
       iif(m.with_verdict, r.settled_at, NULL) AS settled_at,
       CASE WHEN m.with_verdict THEN coalesce((SELECT group_concat(product, ' + ') FROM (
           SELECT iif(c.count > 1, c.count || ' ', '') || o.code AS product
           FROM census c JOIN objects o ON o.id = c.object_id WHERE c.run_id = r.id ORDER BY o.code)), '') END AS products,
       m.effect, r.rule, m.population AS final_population,
       iif(m.with_verdict, r.uncounted_cells, NULL) AS uncounted_cells
FROM sweeps s JOIN sweep_runs m ON m.sweep_id = s.id JOIN runs r ON r.id = m.run_id
WHERE s.kind = 'collide' AND m.generation IS NOT NULL AND (m.effect IS NOT NULL OR NOT m.with_verdict);

-- What a name asks of each search, which may not be stored yet. Its ranges do not overlap.
CREATE TABLE asked_seeds (
    name       TEXT NOT NULL,
    search_key TEXT NOT NULL,
    first_seed INTEGER NOT NULL,
    last_seed  INTEGER NOT NULL,
    PRIMARY KEY (name, search_key, first_seed)
) STRICT, WITHOUT ROWID;

CREATE INDEX lab_search_names_by_name ON search_names (name);

CREATE TRIGGER lab_experiment_deleted AFTER DELETE ON experiment_plans BEGIN
    DELETE FROM experiment_commands WHERE kind = old.kind AND name = old.name;
    DELETE FROM experiment_workers WHERE kind = old.kind AND name = old.name;
    DELETE FROM asked_seeds WHERE old.kind = 'search' AND name = old.name;
    DELETE FROM command_inputs WHERE command NOT IN (SELECT key FROM experiment_commands);
    DELETE FROM input_chunks WHERE digest NOT IN (SELECT digest FROM command_inputs);
END;

-- The ranges that have seeds which a name asks for, and how many. A name without stored commands has them all.
CREATE VIEW named_ranges AS
SELECT * FROM (
    SELECT n.name, r.search_id, r.first_seed, r.last_seed, r.unsettled, r.uncounted_cells,
           r.last_seed - r.first_seed + 1 AS soups, (
        SELECT coalesce(sum(max(min(a.last_seed, r.last_seed) - max(a.first_seed, r.first_seed) + 1, 0)),
                        r.last_seed - r.first_seed + 1)
        FROM asked_seeds a WHERE a.name = n.name AND a.search_key = s.key) AS asked
    FROM search_names n JOIN searches s ON s.id = n.search_id JOIN seed_ranges r ON r.search_id = s.id
) WHERE asked > 0;

-- The seeds that an invent has tried under each definition. Ranges never touch.
CREATE TABLE invented_seeds (
    name       TEXT NOT NULL,
    definition TEXT NOT NULL,           -- a range of rules and its limits, as flags
    first_seed INTEGER NOT NULL,
    last_seed  INTEGER NOT NULL,
    version    INTEGER NOT NULL,        -- of the recipe for seeds, and of the search from one
    prover     INTEGER NOT NULL,
    PRIMARY KEY (name, definition, first_seed)
) STRICT, WITHOUT ROWID;

-- The smallest and the calmest objects that each definition has given, of each period and move.
CREATE TABLE inventions (
    name        TEXT NOT NULL,
    definition  TEXT NOT NULL,
    period      INTEGER NOT NULL,
    dx          INTEGER NOT NULL,
    dy          INTEGER NOT NULL,
    dz          INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,       -- the same for one object from any seed
    code        TEXT NOT NULL,
    kind        TEXT NOT NULL,
    population  INTEGER NOT NULL,
    min_rule    TEXT NOT NULL,
    max_rule    TEXT NOT NULL,
    rule        TEXT NOT NULL,
    rule_growth INTEGER NOT NULL,       -- the most cells that 100 scattered at random become in a step of the rule
    seed        INTEGER NOT NULL,
    class       TEXT,                   -- the rule's, from the smallest object up to the first in a calm rule
    protocol    INTEGER,                -- the version that gave the class
    due         INTEGER NOT NULL,       -- whether its rule is the next to be classed
    PRIMARY KEY (name, definition, period, dx, dy, dz, fingerprint)
) STRICT, WITHOUT ROWID;

CREATE VIEW invented_objects AS
SELECT name, code, kind, population, period, dx, dy, dz, min_rule, max_rule, rule, seed, class, rule_growth, definition
FROM inventions;

-- The questions of each find. Another name that asks one is given a copy of its answer.
CREATE TABLE find_questions (
    name        TEXT NOT NULL,
    question    TEXT NOT NULL,          -- all that is asked, in one canonical text
    dimensions  INTEGER NOT NULL,
    rule        TEXT NOT NULL,
    max_rule    TEXT,                   -- if any rule from rule to this one will do
    parent_of   TEXT,                   -- the name of a pattern, which the cells are to become
    generations INTEGER,                -- in so many steps
    period      INTEGER,                -- NULL for a parent
    dx          INTEGER NOT NULL,
    dy          INTEGER NOT NULL,
    dz          INTEGER NOT NULL,
    box_width   INTEGER NOT NULL,
    box_height  INTEGER NOT NULL,
    box_depth   INTEGER NOT NULL,       -- 1 in 2D
    mirror      TEXT,
    symmetry    TEXT,
    max_cells   INTEGER,
    seeks       TEXT NOT NULL,          -- one, smallest, all or all smallest
    result      TEXT NOT NULL,          -- found, none or unknown
    version     INTEGER NOT NULL,       -- of the formula and the search through its models
    prover      INTEGER NOT NULL,       -- the version that said what is one object, and gave the codes
    solver      TEXT,                   -- only a record: it is never run
    seconds     REAL NOT NULL,
    PRIMARY KEY (question, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX lab_find_questions_by_name ON find_questions (name);

-- A parent has no code, kind or period.
CREATE TABLE find_objects (
    name       TEXT NOT NULL,
    question   TEXT NOT NULL,
    number     INTEGER NOT NULL,        -- from 1, the fewest cells first
    rule       TEXT NOT NULL,
    code       TEXT,
    kind       TEXT,
    population INTEGER NOT NULL,
    period     INTEGER,
    dx         INTEGER NOT NULL,
    dy         INTEGER NOT NULL,
    dz         INTEGER NOT NULL,
    cells      TEXT NOT NULL,           -- JSON: each x, y and z of generation 0
    PRIMARY KEY (question, name, number),
    FOREIGN KEY (question, name) REFERENCES find_questions (question, name) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TRIGGER lab_question_deleted AFTER DELETE ON find_questions BEGIN
    DELETE FROM find_objects WHERE question = old.question AND name = old.name;
END;

-- What exists and what does not. Code and population are those of the least object.
CREATE VIEW answers AS
SELECT q.name, q.dimensions, q.rule, q.max_rule, q.parent_of, q.generations, q.period, q.dx, q.dy, q.dz,
       q.box_width, q.box_height, q.box_depth, q.mirror, q.symmetry, q.max_cells, q.seeks, q.result,
       (SELECT count(*) FROM find_objects WHERE question = q.question AND name = q.name) AS objects,
       o.population, o.code, q.solver, q.seconds, q.question
FROM find_questions q LEFT JOIN find_objects o ON o.question = q.question AND o.name = q.name AND o.number = 1;

-- The experiments that have results but no stored commands, as all do that are of an earlier format.
CREATE VIEW former_experiments AS
SELECT * FROM (
    SELECT s.kind, s.name,
           (SELECT iif(count(*) = 0, 'done', iif(min(r.status = 'failed'), 'failed', 'interrupted'))
            FROM sweep_runs m JOIN runs r ON r.id = m.run_id WHERE m.sweep_id = s.id AND m.generation IS NULL) AS status,
           (SELECT min(t.started_at) FROM sweep_runs m JOIN stretches t USING (run_id) WHERE m.sweep_id = s.id) AS started_at,
           (SELECT max(t.started_at) FROM sweep_runs m JOIN stretches t USING (run_id) WHERE m.sweep_id = s.id) AS updated_at
    FROM sweeps s WHERE s.name NOT IN (SELECT name FROM experiment_plans WHERE kind IN ('sweep', 'collide'))
    UNION ALL
    SELECT 'search', n.name, iif(max(n.search_id IN (SELECT search_id FROM pending_seeds)), 'interrupted', 'done'),
           min(i.started_at), max(i.started_at)
    FROM search_names n LEFT JOIN seed_ranges r USING (search_id) LEFT JOIN invocations i ON i.id = r.invocation_id
    WHERE n.name NOT IN (SELECT name FROM experiment_plans WHERE kind = 'search') GROUP BY n.name
    UNION ALL
    SELECT DISTINCT 'survey', survey, 'done', NULL, NULL
    FROM survey_rules WHERE survey NOT IN (SELECT name FROM experiment_plans WHERE kind = 'survey'));

-- Total is NULL where it is unknown. The lab also shows one as interrupted if its workers have died.
CREATE VIEW experiments AS
SELECT name, kind, CASE
           WHEN total IS NULL THEN status
           WHEN NOT cut_off AND done >= total
               AND (kind != 'invent' OR name NOT IN (SELECT name FROM inventions WHERE due)) THEN 'done'
           WHEN (kind, name) IN (SELECT kind, name FROM experiment_workers) THEN 'running'
           WHEN NOT cut_off AND (kind, name) IN (SELECT kind, name FROM experiment_commands WHERE failure IS NOT NULL)
               THEN 'failed'
           ELSE 'interrupted' END AS status,
       done, total, started_at, updated_at
FROM (
    SELECT e.*, CASE e.kind
        WHEN 'search' THEN (SELECT coalesce(sum(asked), 0) FROM named_ranges r WHERE r.name = e.name)
        WHEN 'survey' THEN (SELECT count(*) FROM survey_rules WHERE survey = e.name)
        WHEN 'find' THEN (SELECT count(*) FROM find_questions WHERE name = e.name)
        WHEN 'invent' THEN (SELECT coalesce(sum(last_seed - first_seed + 1), 0) FROM invented_seeds WHERE name = e.name)
        ELSE (SELECT count(*) FROM sweeps s JOIN sweep_runs m ON m.sweep_id = s.id
              WHERE s.name = e.name AND s.kind = e.kind AND m.generation IS NOT NULL AND NOT m.awaited
                  AND (s.kind = 'sweep' OR m.effect IS NOT NULL OR NOT m.with_verdict)) END AS done
    FROM (SELECT kind, name, NULL AS status, total, cut_off, started_at, updated_at FROM experiment_plans
          UNION ALL SELECT kind, name, status, NULL, 0, started_at, updated_at FROM former_experiments) e);

-- The rule of each result of each experiment.
CREATE VIEW experiment_rules AS
SELECT s.kind, s.name, r.rule FROM sweeps s JOIN sweep_runs m ON m.sweep_id = s.id JOIN runs r ON r.id = m.run_id
UNION ALL SELECT 'search', n.name, s.rule FROM search_names n JOIN searches s ON s.id = n.search_id
UNION ALL SELECT 'find', name, rule FROM find_questions
UNION ALL SELECT 'find', name, rule FROM find_objects
UNION ALL SELECT 'invent', name, rule FROM inventions
UNION ALL SELECT 'survey', survey, rule FROM survey_rules;

DROP VIEW IF EXISTS search_results;

-- The objects of the soups that each name asked of each search. Those that it did not ask for, but that are
-- counted in one range with some that it did, are among its soups, and are unasked_soups too.
CREATE VIEW search_results AS
SELECT r.name AS search, r.search_id, o.rule, o.code, o.name, o.kind, o.population, o.period, o.dx, o.dy, o.dz,
       sum(f.count) AS count, sum(f.escaped) AS escaped, 1.0 * sum(f.count) / t.soups AS per_soup,
       min(f.sample_seed) AS sample_seed, t.soups, t.unasked_soups
FROM (SELECT name, search_id, sum(soups) AS soups, sum(soups - asked) AS unasked_soups FROM named_ranges GROUP BY 1, 2) t
JOIN named_ranges r USING (name, search_id) JOIN range_findings f USING (search_id, first_seed)
JOIN objects o ON o.id = f.object_id GROUP BY r.name, r.search_id, o.id;

CREATE INDEX lab_objects_by_code ON objects (code);

-- The objects that the user has catalogued. Each is the same in every rule from min_rule to max_rule.
CREATE TABLE catalogue_entries (
    code       TEXT NOT NULL,
    name       TEXT,
    kind       TEXT NOT NULL,
    population INTEGER NOT NULL,
    period     INTEGER NOT NULL,
    dx         INTEGER NOT NULL,
    dy         INTEGER NOT NULL,
    dz         INTEGER NOT NULL,
    rule       TEXT NOT NULL,
    min_rule   TEXT,
    max_rule   TEXT,
    source     TEXT NOT NULL,
    "by"       TEXT,
    year       INTEGER,
    prover     INTEGER NOT NULL,        -- the version that gave the code
    UNIQUE (code, source, rule)
) STRICT;

-- In the lab's queries it also has the entries that the lab carries, whose origin is published or atlas.
CREATE VIEW catalogue AS
SELECT code, name, kind, population, period, dx, dy, dz, rule, min_rule, max_rule, source, "by", year, 'user' AS origin
FROM catalogue_entries;
