-- Style sheets, fonts and images, each once however many pages use it.
CREATE TABLE resources (
    key INTEGER PRIMARY KEY,
    -- Of the bytes.
    digest BLOB NOT NULL UNIQUE,
    mime TEXT NOT NULL,
    -- A zstd frame.
    content BLOB NOT NULL
) STRICT;

CREATE TABLE page_resources (
    page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE,
    -- Absolute, without a fragment, and with percent escapes decoded.
    url TEXT NOT NULL,
    resource INTEGER NOT NULL REFERENCES resources,
    PRIMARY KEY (page, url)
) STRICT, WITHOUT ROWID;
CREATE INDEX page_resources_by_resource ON page_resources (resource);

CREATE TRIGGER unused_resources_go AFTER DELETE ON page_resources
BEGIN
    DELETE FROM resources
    WHERE key = old.resource AND NOT EXISTS (SELECT 1 FROM page_resources WHERE resource = old.resource);
END;
