-- From format 1 to format 2.

-- A hash of the row's other columns, by which a changed value is found. NULL in rows from format 1.
ALTER TABLE attempts ADD COLUMN seal INTEGER;

-- Job folders that hold copies of this file's rows, so that an erasure reaches them. Never merged.
CREATE TABLE job_folders (
  path TEXT PRIMARY KEY,  -- From this file's own folder.
  plan_hash TEXT NOT NULL
);
