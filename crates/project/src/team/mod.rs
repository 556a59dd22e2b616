#[derive(Debug, thiserror::Error)]
pub enum TeamError {}
