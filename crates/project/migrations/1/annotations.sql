-- Someone's text for a page, as they wrote it, beside its projection.
CREATE TABLE imported_texts (
    key INTEGER PRIMARY KEY,
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    digest BLOB NOT NULL,
    tokens INTEGER NOT NULL,
    placed INTEGER NOT NULL,
    -- zstd frames of JSON.
    text BLOB NOT NULL,
    projection BLOB NOT NULL,
    -- A zstd frame of the file, where its bytes aren't the text's.
    original BLOB
) STRICT;
CREATE INDEX imported_texts_by_page ON imported_texts (page);

CREATE TABLE imported_gold (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    text INTEGER NOT NULL UNIQUE REFERENCES imported_texts
) STRICT;

-- Phrases to keep and to drop, as JSON. They are never a page's full gold.
CREATE TABLE snippets (
    page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
    snippets TEXT NOT NULL
) STRICT;

CREATE TABLE annotations (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    annotator TEXT NOT NULL,
    -- Only the first two count. A withdrawn adjudication stays with its log. So does another version
    -- of an annotation: it is a rival until the user has chosen, and superseded if it lost.
    role TEXT NOT NULL CHECK (
        role IN ('annotation', 'adjudication', 'practice', 'withdrawn', 'rival', 'superseded')
    ),
    status TEXT NOT NULL CHECK (status IN ('in_progress', 'done', 'rejected')),
    reason TEXT,
    comment TEXT NOT NULL,
    draft TEXT,
    active_ms INTEGER NOT NULL,
    edit_count INTEGER NOT NULL,
    -- The last entry of the log.
    revision TEXT NOT NULL,
    -- The annotator's file, until the annotation is edited.
    imported INTEGER REFERENCES imported_texts,
    -- Of the text and markers.
    digest BLOB NOT NULL,
    -- JSON: kept spans and marks, in UTF-8 offsets of the source text.
    state TEXT NOT NULL,
    -- A reviewer's comment, until the annotation is finished again.
    sent_back TEXT,
    -- JSON: the finished annotations as they were when this adjudication was finished.
    rests_on TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX annotations_by_page ON annotations (page);
CREATE INDEX annotations_by_import ON annotations (imported) WHERE imported IS NOT NULL;
CREATE UNIQUE INDEX one_annotation_each ON annotations (annotator, page) WHERE role = 'annotation';
CREATE UNIQUE INDEX one_practice_each ON annotations (annotator, page) WHERE role = 'practice';
CREATE UNIQUE INDEX one_adjudication ON annotations (page) WHERE role = 'adjudication';

-- The log. Each revision descends from the annotation's revision before it in `key` order.
CREATE TABLE edits (
    key INTEGER PRIMARY KEY,
    annotation INTEGER NOT NULL REFERENCES annotations ON DELETE CASCADE,
    revision TEXT NOT NULL,
    -- JSON.
    entry TEXT NOT NULL
) STRICT;
CREATE INDEX edits_by_annotation ON edits (annotation);
CREATE TRIGGER edits_are_final BEFORE UPDATE ON edits
BEGIN
    SELECT RAISE(ABORT, 'the edit log is append-only');
END;
