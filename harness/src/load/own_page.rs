//! Tells the pages that harness writes from any other.

/// Each of them has this content security policy.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub fn is_a_report(bytes: &[u8]) -> bool {
    bytes.starts_with(b"<!DOCTYPE html>") && memchr::memmem::find(bytes, POLICY.as_bytes()).is_some()
}
