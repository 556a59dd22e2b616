-- Lists and scores read these indexes alone, and so pass over the texts that fill the rows.
CREATE INDEX outputs_in_brief ON outputs (run, page, digest, failure, seconds, is_empty);
DROP INDEX annotations_by_page;
CREATE INDEX annotations_in_brief
    ON annotations (page, role, annotator, status, revision, draft, active_ms);
CREATE INDEX work_sent_back ON annotations (page) WHERE sent_back IS NOT NULL;
CREATE INDEX rivals ON annotations (page) WHERE role = 'rival';

DROP TRIGGER outputs_follow_encoding;
DROP TABLE page_statistics;
DROP TABLE measured_gold;

-- What was made of a page in one encoding says nothing about it in another.
CREATE TRIGGER outputs_follow_encoding AFTER UPDATE OF encoding ON pages
WHEN new.encoding IS NOT old.encoding
BEGIN
    DELETE FROM outputs WHERE page = new.key;
    DELETE FROM precedents WHERE page = new.key;
END;

-- A cache: any row can be worked out again. A row holds only for its `inputs`, a hash of all that
-- it was made from. Values are in postcard's encoding.
CREATE TABLE measurements (
    kind TEXT NOT NULL,
    -- Null for what is measured over many pages.
    page INTEGER REFERENCES pages ON DELETE CASCADE,
    inputs BLOB NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (page, kind)
) STRICT;
