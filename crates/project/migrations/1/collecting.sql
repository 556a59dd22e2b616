-- One start of `collect`, with its resumptions.
CREATE TABLE rounds (
    key INTEGER PRIMARY KEY,
    started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    -- JSON. No API key is among them.
    options TEXT NOT NULL,
    -- Of the options and the files that they name, by which the same command is known again.
    fingerprint BLOB NOT NULL,
    -- A JSON array, drawn once so that resuming asks the same.
    queries TEXT NOT NULL,
    is_finished INTEGER NOT NULL DEFAULT FALSE
) STRICT;

-- The log. Its queued rows are the frontier that a round resumes with.
CREATE TABLE addresses (
    round INTEGER NOT NULL REFERENCES rounds,
    number INTEGER NOT NULL,
    url TEXT NOT NULL,
    via TEXT NOT NULL,
    found_in TEXT NOT NULL,
    capture TEXT,
    depth INTEGER NOT NULL,
    cash REAL NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    final_url TEXT,
    page INTEGER REFERENCES pages ON DELETE SET NULL,
    PRIMARY KEY (round, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX addresses_by_page ON addresses (page) WHERE page IS NOT NULL;

CREATE TABLE responses (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    -- Of the source text.
    text_digest BLOB NOT NULL,
    headers TEXT NOT NULL
) STRICT;
