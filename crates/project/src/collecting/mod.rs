#[derive(Debug, thiserror::Error)]
pub enum CollectingError {}
