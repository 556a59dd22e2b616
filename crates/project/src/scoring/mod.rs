#[derive(Debug, thiserror::Error)]
pub enum ScoringError {}
