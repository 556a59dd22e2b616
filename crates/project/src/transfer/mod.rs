#[derive(Debug, thiserror::Error)]
pub enum TransferError {}
