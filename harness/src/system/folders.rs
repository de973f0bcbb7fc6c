//! harness's own folders among the user's, by the XDG rules on every system.

use etcetera::base_strategy::{BaseStrategy, Xdg};
use std::path::PathBuf;

const OURS: &str = "harness";

pub fn cache() -> Option<PathBuf> {
    let chosen = std::env::var_os("HARNESS_CACHE_DIR").map(PathBuf::from);
    chosen.or_else(|| Some(Xdg::new().ok()?.cache_dir().join(OURS)))
}

pub fn config() -> Option<PathBuf> {
    Some(Xdg::new().ok()?.config_dir().join(OURS))
}
