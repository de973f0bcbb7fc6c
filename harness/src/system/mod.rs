//! What any program needs of the system: files, the user's folders and signals.

pub mod files;
pub mod folders;
pub mod interrupt;
pub mod versioned;
