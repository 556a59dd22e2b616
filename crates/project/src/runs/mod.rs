#[derive(Debug, thiserror::Error)]
pub enum RunsError {}
pub fn serve_if_worker() {}
