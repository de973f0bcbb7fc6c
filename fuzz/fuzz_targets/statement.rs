//! Any text is a statement. What is read in it must be a description, and must fit the samples unless it says otherwise.
#![no_main]

use generators::{Described, Model, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(reading) = statements::read(text, &[]) else { return };
    assert!(reading.unread.iter().all(|sentence| !sentence.contains(char::is_control)));
    let Some(model) = reading.model else { return assert!(!reading.unread.is_empty()) };
    let parsed = Described::new(model.summary(), &[]).unwrap();
    let fits = |sample: &statements::Sample| parsed.validate(sample.input.as_bytes(), Rules::of(None)).is_ok();
    assert_eq!(reading.samples.iter().all(fits), reading.misfit.is_none());
});
