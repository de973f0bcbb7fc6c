//! Shared with the unit tests.

/// Skips a test that needs a missing tool, and says so. Under `CI=true` it fails instead.
macro_rules! needs {
    ($($tool:expr),+) => {
        if let Some(tool) = [$($tool),+].into_iter().find(|tool| which::which(tool).is_err()) {
            assert!(std::env::var("CI").as_deref() != Ok("true"), "this test needs {tool}");
            // Straight to standard error, since the test runner hides what a passing test prints.
            let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: needs {tool}\n").as_bytes());
            return;
        }
    };
}
pub(crate) use needs;
