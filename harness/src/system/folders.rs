//! harness's own folders among the user's, by the XDG rules on every system.

use etcetera::base_strategy::{BaseStrategy, Xdg};
use std::path::{Path, PathBuf};

const OURS: &str = "harness";

pub fn cache() -> Option<PathBuf> {
    named_by("HARNESS_CACHE_DIR").or_else(|| Some(Xdg::new().ok()?.cache_dir().join(OURS)))
}

pub fn state() -> Option<PathBuf> {
    Some(Xdg::new().ok()?.state_dir()?.join(OURS))
}

/// The usual one need not exist; one that the user names must.
pub fn config_file() -> Option<PathBuf> {
    let usual = || Some(Xdg::new().ok()?.config_dir().join(OURS).join("config.toml")).filter(|path| path.exists());
    named_by("HARNESS_CONFIG").or_else(usual)
}

/// Puts the home folder in place of a leading `~`, as a shell does.
pub fn with_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// An empty variable is as good as none.
fn named_by(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}
