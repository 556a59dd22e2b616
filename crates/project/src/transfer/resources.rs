//! The style sheets, fonts and images that pages were saved with.

use goldsieve_formats::pages::{Resource, resource_key};

use crate::packed::Packed;
use crate::pages::Digest;
use crate::{PageKey, Project, Result};

impl Project {
    /// The media type and the bytes of what a page refers to by this absolute address. A style
    /// sheet is in UTF-8.
    pub fn resource(&self, page: PageKey, url: &str) -> Result<Option<(String, Vec<u8>)>> {
        let sql = "SELECT mime, content FROM page_resources JOIN resources ON key = resource
                   WHERE page = ? AND url = ?";
        let stored: Option<(String, Packed<[u8]>)> =
            self.row(sql, (page, resource_key(url)), |row| row.try_into())?;
        stored.map(|(mime, content)| Ok((mime, content.bytes()?))).transpose()
    }

    /// Whether [`Self::resource`] has something, without reading it.
    pub fn has_resource(&self, page: PageKey, url: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM page_resources WHERE page = ? AND url = ?";
        Ok(self.row(sql, (page, resource_key(url)), |_| Ok(()))?.is_some())
    }

    pub fn has_resources(&self, page: PageKey) -> Result<bool> {
        Ok(self.row("SELECT 1 FROM page_resources WHERE page = ?", [page], |_| Ok(()))?.is_some())
    }

    /// Returns whether the project didn't hold these bytes before.
    pub(crate) fn add_resource(&self, page: PageKey, resource: &Resource) -> Result<bool> {
        if self.has_resource(page, &resource.key)? {
            return Ok(false);
        }
        let digest: Digest = blake3::hash(&resource.bytes).into();
        let is_new =
            self.row("SELECT 1 FROM resources WHERE digest = ?", [digest], |_| Ok(()))?.is_none();
        if is_new {
            let values = (digest, &resource.mime, Packed::from_bytes(&resource.bytes));
            self.execute("INSERT INTO resources VALUES (NULL, ?, ?, ?)", values)?;
        }
        let sql =
            "INSERT OR IGNORE INTO page_resources SELECT ?, ?, key FROM resources WHERE digest = ?";
        self.execute(sql, (page, resource_key(&resource.key), digest))?;
        Ok(is_new)
    }
}
