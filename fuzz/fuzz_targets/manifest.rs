//! A manifest that is accepted names nothing outside its folder, and can be written and read again.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../harness/src/load/manifest.rs"]
mod manifest;
#[path = "../../harness/src/system"]
mod system {
    pub mod files;
    pub mod order;
    pub mod versioned;
}
#[path = "../../harness/src/task"]
mod task {
    mod compare;
    mod subtask;
    mod unknown;
    pub use subtask::*;
}

use manifest::Manifest;
use std::path::Path;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (is_foreign, path) = (Manifest::is_foreign(bytes), Path::new(manifest::FILE_NAME));
    let Ok(read) = Manifest::parse(bytes.to_vec(), path) else { return };
    assert!(!is_foreign, "a good manifest would be passed over");
    assert!(read.files.keys().all(|name| !name.starts_with('/') && name.split('/').all(|part| part != "..")));
    assert!(read.tests.iter().all(|test| test.subtask <= read.subtasks.len()));
    let again = Manifest::parse(read.to_bytes().unwrap(), path).unwrap();
    assert_eq!((again.seed, again.tests.len(), again.files), (read.seed, read.tests.len(), read.files));
});
