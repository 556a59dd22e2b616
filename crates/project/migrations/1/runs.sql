CREATE TABLE runs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    -- JSON. A command in it is a record: it is shown and compared, never run.
    origin TEXT NOT NULL,
    started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    -- Set once every page that the run was meant for has an output. Only then can it be scored.
    finished INTEGER NOT NULL DEFAULT FALSE,
    UNIQUE (name, version)
) STRICT;

CREATE TABLE outputs (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    seconds REAL,
    is_empty INTEGER NOT NULL,
    digest BLOB,
    failure TEXT,
    error_output TEXT,
    -- A zstd frame of JSON.
    text BLOB,
    -- A zstd frame of the file's bytes, where they aren't UTF-8.
    undecoded BLOB,
    PRIMARY KEY (run, page),
    CHECK ((digest IS NULL) = (text IS NULL) AND (text IS NULL) = (failure IS NOT NULL))
) STRICT;
CREATE INDEX outputs_by_page ON outputs (page);
