CREATE TABLE members (
    name TEXT PRIMARY KEY,
    -- JSON: the codes of the languages that they read. None stands for all.
    languages TEXT NOT NULL
) STRICT;

-- An assignment is finished when its annotator's annotation is.
CREATE TABLE assignments (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    annotator TEXT NOT NULL REFERENCES members,
    start TEXT NOT NULL CHECK (start IN ('usual_draft', 'shipped_model', 'full_text')),
    -- The annotator's reason. No packet clears it, so packets can bring it in any order.
    handed_back TEXT,
    -- The page no longer waits for this annotator, or for anyone in their place.
    released INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (page, annotator)
) STRICT, WITHOUT ROWID;
CREATE INDEX assignments_by_annotator ON assignments (annotator);

CREATE TABLE practice_pages (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE
) STRICT;
