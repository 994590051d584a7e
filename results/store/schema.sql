-- Format 1, to which each schema_N.sql adds. The views are the stable interface; see docs/results.md.

CREATE TABLE definitions (
  definition_id TEXT PRIMARY KEY,
  toml TEXT NOT NULL
);

CREATE TABLE runs (
  run_id TEXT PRIMARY KEY,
  experiment TEXT NOT NULL,
  observer TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('human', 'model', 'pilot')),
  origin TEXT NOT NULL CHECK (origin IN ('presented', 'simulated', 'imported')),
  visit INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  definition_id TEXT NOT NULL REFERENCES definitions,
  files TEXT NOT NULL,
  version TEXT NOT NULL,
  width_px INTEGER NOT NULL,
  height_px INTEGER NOT NULL,
  width_cm REAL NOT NULL,
  distance_cm REAL NOT NULL,
  refresh_hz REAL NOT NULL,
  rig TEXT,
  rig_file TEXT,
  gamma REAL,
  clock TEXT,
  model TEXT,
  params TEXT,
  yoked_to TEXT REFERENCES runs,
  subject_group INTEGER NOT NULL,
  input TEXT NOT NULL CHECK (input IN ('pixels', 'landmarks')),
  finished INTEGER NOT NULL DEFAULT 0,
  started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
) WITHOUT ROWID;

CREATE INDEX runs_by_person ON runs (yoked_to) WHERE yoked_to IS NOT NULL;

CREATE TABLE attempts (
  run_id TEXT NOT NULL REFERENCES runs,
  trial_index INTEGER NOT NULL,
  trial_id TEXT NOT NULL,
  item_id TEXT NOT NULL,
  block INTEGER NOT NULL,
  phase TEXT NOT NULL CHECK (phase IN ('practice', 'test')),
  condition TEXT NOT NULL,
  expected TEXT,
  response TEXT,
  correct INTEGER,
  rt_ms REAL,
  model_time REAL,
  valid INTEGER NOT NULL,
  flags TEXT NOT NULL,
  detail TEXT,
  clock_s REAL NOT NULL,
  feedback INTEGER NOT NULL,
  follows INTEGER,
  PRIMARY KEY (run_id, trial_index)
) WITHOUT ROWID;

CREATE TRIGGER attempts_are_final BEFORE UPDATE ON attempts
BEGIN SELECT RAISE(ABORT, 'a stored trial is never changed'); END;

CREATE TABLE showings (
  run_id TEXT NOT NULL,
  trial_index INTEGER NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  timed INTEGER NOT NULL,
  planned_frames INTEGER,
  shown_frames INTEGER NOT NULL,
  onset_s REAL NOT NULL,
  offset_s REAL NOT NULL,
  pictures INTEGER NOT NULL,
  picture_hash TEXT NOT NULL,
  PRIMARY KEY (run_id, trial_index, position),
  FOREIGN KEY (run_id, trial_index) REFERENCES attempts
) WITHOUT ROWID;

CREATE TABLE stills (
  picture_hash TEXT PRIMARY KEY,
  zstd BLOB NOT NULL
);

CREATE TABLE utterances (
  run_id TEXT NOT NULL,
  trial_index INTEGER NOT NULL,
  rate_hz REAL NOT NULL,
  start_ms REAL NOT NULL,
  samples BLOB NOT NULL,
  PRIMARY KEY (run_id, trial_index),
  FOREIGN KEY (run_id, trial_index) REFERENCES attempts
);

-- JSON: [ms from the trial's first onset, x_deg, y_deg] for each sample. See the view gaze.
CREATE TABLE gaze_traces (
  run_id TEXT NOT NULL,
  trial_index INTEGER NOT NULL,
  samples TEXT NOT NULL,
  PRIMARY KEY (run_id, trial_index),
  FOREIGN KEY (run_id, trial_index) REFERENCES attempts
);

-- Notes, pauses, scanner triggers and lost devices, on the clock of the onsets.
CREATE TABLE run_log (
  run_id TEXT NOT NULL REFERENCES runs,
  kind TEXT NOT NULL,
  time_s REAL NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (run_id, kind, time_s)
);

-- Marks and exclusions are only ever added. The latest one holds.
CREATE TABLE marks (
  mark_id INTEGER PRIMARY KEY,
  run_id TEXT NOT NULL,
  trial_index INTEGER NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('right', 'wrong', 'voice_key_error')),
  rt_ms REAL,
  marked_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  FOREIGN KEY (run_id, trial_index) REFERENCES attempts
);

CREATE INDEX marks_by_trial ON marks (run_id, trial_index);

CREATE TABLE exclusions (
  exclusion_id INTEGER PRIMARY KEY,
  experiment TEXT NOT NULL,
  observer TEXT NOT NULL,
  excluded INTEGER NOT NULL,
  reason TEXT NOT NULL,
  decided_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);

CREATE INDEX exclusions_by_subject ON exclusions (experiment, observer);

CREATE TABLE fits (
  fit_id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  experiment TEXT NOT NULL,
  model TEXT NOT NULL,
  params TEXT NOT NULL,
  target TEXT NOT NULL,
  summary TEXT NOT NULL,
  fitted_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);

-- What each evaluation of a fit found. They only save time, and may be deleted.
CREATE TABLE checkpoints (
  evaluation TEXT PRIMARY KEY,
  numbers TEXT NOT NULL
);

-- The runs of subjects who withdrew, and a hash of each one's id, so that no merge or import brings
-- them back.
CREATE TABLE erasures (
  erased_run_id TEXT PRIMARY KEY
) WITHOUT ROWID;

-- A yoked model is excluded with its person.
CREATE VIEW judged_runs AS
SELECT runs.*,
       (SELECT CASE WHEN excluded THEN reason END FROM exclusions AS e
        WHERE e.experiment = runs.experiment
          AND e.observer = coalesce(
            (SELECT observer FROM runs AS person WHERE person.run_id = runs.yoked_to), runs.observer)
        ORDER BY exclusion_id DESC LIMIT 1) AS excluded
FROM runs;

CREATE VIEW marked_attempts AS
SELECT a.run_id, a.trial_index, trial_id, item_id, block, phase, condition, expected, response,
       CASE WHEN verdict IS NULL THEN correct
            WHEN verdict != 'voice_key_error' THEN verdict = 'right' END AS correct,
       coalesce(m.rt_ms, a.rt_ms) AS rt_ms, model_time,
       valid AND verdict IS NOT 'voice_key_error' AS valid, flags, detail, follows, verdict
FROM attempts AS a
LEFT JOIN marks AS m ON m.mark_id =
  (SELECT max(mark_id) FROM marks WHERE run_id = a.run_id AND trial_index = a.trial_index);

CREATE VIEW linked_attempts AS
SELECT a.*,
       CASE WHEN follows IS NOT NULL THEN
         (SELECT CASE WHEN NOT valid OR correct = 0 THEN 'void'
                      WHEN correct IS NULL AND expected IS NOT NULL THEN 'follows_unmarked' END
          FROM marked_attempts WHERE run_id = a.run_id AND trial_index = a.follows)
       END AS link
FROM marked_attempts AS a;

CREATE VIEW judged_attempts AS
SELECT run_id, trial_index, trial_id, item_id, block, phase, condition, expected, response, correct,
       rt_ms, model_time, valid AND link IS NOT 'void' AS valid,
       ltrim(flags || iif(verdict IS 'voice_key_error', ',voice_key_error', '')
                   || coalesce(',' || link, ''), ',') AS flags,
       detail, follows
FROM linked_attempts;

CREATE VIEW responses AS
SELECT experiment, run_id, observer, kind, visit, rig, model,
       CASE WHEN origin = 'simulated' THEN params END AS params,
       trial_id, item_id, trial_index, block, phase, condition, expected, response, correct,
       rt_ms, model_time, valid AND excluded IS NULL AS valid, flags, detail, fingerprint, yoked_to,
       follows, subject_group, excluded, input
FROM judged_runs JOIN judged_attempts USING (run_id);

-- For each yoked run, the line from its times to its person's. Pairs of trials fall into two halves
-- by turns, and each half gets the line that was fitted to the other.
CREATE VIEW time_lines AS
SELECT run_id, half, avg(x) AS mean_time, avg(y) AS mean_ms,
       (avg(x * y) - avg(x) * avg(y)) / (avg(x * x) - avg(x) * avg(x)) AS slope
FROM (SELECT m.run_id, 1 - m.trial_index / 2 % 2 AS half, m.model_time AS x, h.rt_ms AS y
      FROM runs AS yoked
      JOIN attempts AS m ON m.run_id = yoked.run_id
      JOIN judged_attempts AS h ON h.run_id = yoked.yoked_to AND h.trial_index = m.trial_index
      WHERE yoked.yoked_to IS NOT NULL AND m.model_time IS NOT NULL AND m.correct
        AND h.phase = 'test' AND h.valid AND h.correct AND h.rt_ms >= 150)
GROUP BY run_id, half HAVING count(*) >= 10;

CREATE VIEW side_by_side AS
SELECT person.experiment, h.trial_id, h.trial_index, h.phase,
       h.valid AND person.excluded IS NULL AS valid, h.condition, h.expected,
       person.observer AS subject, person.kind AS subject_kind, h.run_id AS human_run_id,
       h.response AS human_response, h.correct AS human_correct, h.rt_ms AS human_rt_ms,
       yoked.model, yoked.params, m.run_id AS model_run_id, m.response AS model_response,
       m.correct AS model_correct, m.model_time,
       mean_ms + slope * (m.model_time - mean_time) AS model_rt_ms, m.valid AS model_valid
FROM runs AS yoked
JOIN judged_runs AS person ON person.run_id = yoked.yoked_to
JOIN judged_attempts AS h ON h.run_id = person.run_id
JOIN judged_attempts AS m ON m.run_id = yoked.run_id AND m.trial_index = h.trial_index
LEFT JOIN time_lines AS line ON line.run_id = m.run_id AND half = m.trial_index / 2 % 2;

CREATE VIEW events AS
SELECT run_id, trial_index, name, timed, planned_frames, shown_frames, onset_s, offset_s,
       position, picture_hash
FROM showings;

CREATE VIEW gaze AS
SELECT run_id, trial_index, onset_s + json_extract(value, '$[0]') / 1000.0 AS time_s,
       json_extract(value, '$[1]') AS x_deg, json_extract(value, '$[2]') AS y_deg
FROM gaze_traces JOIN showings USING (run_id, trial_index), json_each(samples)
WHERE position = 0;
