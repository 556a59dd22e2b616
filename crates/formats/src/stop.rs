//! Ends a long pass early, such as unpacking an archive, before any page has come out of it.

use std::io;
use std::sync::Arc;

/// By default it never stops anything.
#[derive(Clone, Default)]
pub struct Stop(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Stop {
    pub fn when(is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(is_cancelled)))
    }

    pub(crate) fn check(&self) -> io::Result<()> {
        match &self.0 {
            Some(is_cancelled) if is_cancelled() => Err(io::Error::other("cancelled")),
            _ => Ok(()),
        }
    }
}
