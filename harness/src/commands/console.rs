//! Progress and warnings, on standard error. The bar shows only on a terminal.

use super::print::print_to_errors;
use crate::exec::Events;
use crate::view::{NOTICE, text};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::collections::{BTreeSet, HashSet};
use std::sync::Mutex;
use std::time::Duration;

pub struct Console {
    bar: ProgressBar,
    is_shown: bool,
    warned: Mutex<HashSet<String>>,
    doubts: Mutex<Vec<String>>,
    suspicions: Mutex<BTreeSet<String>>,
}

impl Console {
    pub fn new() -> Console {
        let bar = ProgressBar::no_length();
        let is_shown = !bar.is_hidden();
        Console { bar, is_shown, warned: Mutex::default(), doubts: Mutex::default(), suspicions: Mutex::default() }
    }

    pub fn note(&self, text: &str) {
        self.bar.suspend(|| print_to_errors(&format!("{text}\n")));
    }

    /// For when the work has ended.
    pub fn doubts(&self) -> Vec<String> {
        self.settle_suspicions();
        self.doubts.lock().map(|doubts| doubts.clone()).unwrap_or_default()
    }

    fn settle_suspicions(&self) {
        let held = self.suspicions.lock().map(|mut suspicions| std::mem::take(&mut *suspicions));
        held.iter().flatten().for_each(|text| self.doubt(text));
    }

    /// Takes the bar away, before results are printed.
    pub fn clear(&self) {
        self.bar.disable_steady_tick();
        self.bar.finish_and_clear();
    }
}

impl Events for Console {
    fn phase(&self, name: &str, steps: Option<u64>) {
        if !self.is_shown || steps == Some(0) {
            return;
        }
        let template = match steps {
            Some(_) => "{spinner} {prefix} [{bar:24}] {pos}/{len} {rate} {msg}",
            None => "{spinner} {prefix} {count} {rate} {msg}",
        };
        let when_moving = |show: fn(&ProgressState) -> String| {
            move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&if state.pos() > 0 { show(state) } else { String::new() });
            }
        };
        let style = ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_spinner())
            .progress_chars("=> ");
        let rate = when_moving(|state| format!("({} a second)", text::grouped(state.per_sec().round() as u64)));
        self.bar
            .set_style(style.with_key("rate", rate).with_key("count", when_moving(|state| text::grouped(state.pos()))));
        self.bar.set_length(steps.unwrap_or(u64::MAX));
        self.bar.reset();
        self.bar.set_prefix(text::visible(name.as_bytes()));
        self.bar.set_message("");

        self.bar.enable_steady_tick(Duration::from_millis(100));
    }

    fn step(&self) {
        if self.is_shown {
            self.bar.inc(1);
        }
    }

    fn status(&self, text: &str) {
        self.bar.set_message(text.to_string());
    }

    fn doubt(&self, text: &str) {
        self.warn(text);
        if let Ok(mut doubts) = self.doubts.lock()
            && doubts.iter().all(|known| known != text)
        {
            doubts.push(text.into());
        }
    }

    fn set_suspicion(&self, text: &str, is_held: bool) {
        match self.suspicions.lock() {
            Ok(mut suspicions) if is_held => drop(suspicions.insert(text.into())),
            Ok(mut suspicions) => drop(suspicions.remove(text)),
            Err(_) => {}
        }
    }

    fn suspects(&self, text: &str) -> bool {
        self.suspicions.lock().is_ok_and(|suspicions| suspicions.contains(text))
    }

    fn warn(&self, text: &str) {
        if self.warned.lock().is_ok_and(|mut warned| warned.insert(text.into())) {
            self.note(&format!("{NOTICE}warning{NOTICE:#}: {}", text::visible(text.as_bytes())));
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.settle_suspicions();
        self.clear();
    }
}
