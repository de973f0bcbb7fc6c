//! Test sets: made from a problem's plan, written in a judge's format, or read as users have them.

pub mod formats;
pub mod install;
