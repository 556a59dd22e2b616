-- Values are JSON.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE pages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    url TEXT,
    site TEXT,
    title TEXT NOT NULL,
    language TEXT,
    encoding TEXT NOT NULL,
    -- Of the original bytes.
    digest BLOB NOT NULL,
    -- Tokens in the source text.
    length INTEGER NOT NULL,
    -- A hash of the id: the page's place in the queue.
    shuffle INTEGER NOT NULL,
    -- What the gold rule says, written in the same transaction as whatever it rests on.
    status TEXT NOT NULL DEFAULT 'new',
    basis TEXT,
    gold_digest BLOB
) STRICT;
CREATE INDEX pages_by_digest ON pages (digest);
CREATE INDEX pages_by_site ON pages (site);

-- Blobs are zstd frames; `source` and `view` hold JSON.
CREATE TABLE contents (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    base TEXT,
    -- Where the page lies in the original, if it was decoded from those bytes.
    body_start INTEGER,
    body_end INTEGER,
    source BLOB NOT NULL,
    view BLOB NOT NULL,
    -- Null where it equals the original.
    html BLOB,
    original BLOB NOT NULL
) STRICT;

CREATE TABLE fields (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (page, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX fields_by_value ON fields (name, value);

-- The draft that a page was first opened on, so that learning never changes it under its annotator.
CREATE TABLE drafts (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    annotator TEXT NOT NULL,
    -- JSON.
    draft TEXT NOT NULL,
    PRIMARY KEY (page, annotator)
) STRICT;

-- Hints, doubts and disagreements that an annotator has dealt with, by their kind and first offset.
CREATE TABLE dismissed (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    annotator TEXT NOT NULL,
    name TEXT NOT NULL,
    start INTEGER NOT NULL,
    PRIMARY KEY (page, annotator, name, start)
) STRICT, WITHOUT ROWID;
