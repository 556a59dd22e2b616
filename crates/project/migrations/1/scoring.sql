-- These two tables are a cache: any row can be worked out again.

-- What a metric needs to know of a page's gold.
CREATE TABLE measured_gold (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    metric TEXT NOT NULL,
    -- A hash of the gold and of the metric's definition. When it changes, the row is deleted, and
    -- takes its statistics with it.
    inputs BLOB NOT NULL,
    -- What a signature is made from.
    hash BLOB NOT NULL,
    words INTEGER NOT NULL,
    lacks_spaces INTEGER NOT NULL,
    PRIMARY KEY (page, metric)
) STRICT, WITHOUT ROWID;

CREATE TABLE page_statistics (
    page INTEGER NOT NULL,
    metric TEXT NOT NULL,
    -- A hash of the output, so runs and versions that agree on a page share a row.
    output BLOB NOT NULL,
    -- Little-endian doubles.
    statistics BLOB NOT NULL,
    is_empty INTEGER NOT NULL,
    failure TEXT,
    PRIMARY KEY (page, metric, output),
    FOREIGN KEY (page, metric) REFERENCES measured_gold ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
