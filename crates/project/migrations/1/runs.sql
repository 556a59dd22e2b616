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

-- The pages that a run's model learned from.
CREATE TABLE seen_pages (
    run INTEGER NOT NULL,
    page INTEGER NOT NULL,
    PRIMARY KEY (run, page),
    FOREIGN KEY (run, page) REFERENCES outputs ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The model that drafts have adapted to this project's gold, for each shipped one that it adds to.
CREATE TABLE adapted_models (
    cleaner TEXT PRIMARY KEY,
    -- Null while no model has done better than the shipped one.
    model BLOB,
    -- JSON: hashes of the gold that was last tried, and the pages that the model learned from.
    tried TEXT NOT NULL,
    learned TEXT NOT NULL
) STRICT;

-- What a page's gold says about its site's template.
CREATE TABLE precedents (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    gold_digest BLOB NOT NULL,
    precedents BLOB NOT NULL
) STRICT;
CREATE INDEX gold_by_site ON pages (site) WHERE status = 'gold';

-- What was made of a page in one encoding says nothing about it in another.
CREATE TRIGGER outputs_follow_encoding AFTER UPDATE OF encoding ON pages
WHEN new.encoding IS NOT old.encoding
BEGIN
    DELETE FROM outputs WHERE page = new.key;
    DELETE FROM precedents WHERE page = new.key;
    DELETE FROM measured_gold WHERE page = new.key;
END;
