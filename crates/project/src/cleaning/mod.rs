#[derive(Debug, thiserror::Error)]
pub enum CleaningError {}
