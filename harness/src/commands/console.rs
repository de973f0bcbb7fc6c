//! Progress and warnings, on standard error. The bar shows only on a terminal.

use super::print::print_to_errors;
use super::save::save_as_found;
use crate::exec::{Event, Events, Listener};
use crate::load::corpus::Corpus;
use crate::task::{Failure, Limits};
use crate::view::{NOTICE, doubts, first_word, text};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;

struct Console {
    bar: ProgressBar,
    is_shown: bool,
    /// A short failing input stands above the bar, until the report takes its place.
    preview: Arc<Mutex<String>>,
    /// A long one is saved here. Without it, no failure is told before the report.
    corpus: Option<Corpus>,
}

pub fn to_the_console() -> Events {
    to_the_console_and(None)
}

pub fn to_the_console_and(corpus: Option<Corpus>) -> Events {
    // A note redraws the bar, which must show nothing before its first phase.
    let blank = ProgressStyle::with_template("").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length().with_style(blank);
    Events::to(Console { is_shown: !bar.is_hidden(), bar, preview: Arc::default(), corpus })
}

impl Listener for Console {
    fn hear(&self, event: Event) {
        match event {
            Event::Phase { name, steps } => self.begin(name, steps),
            Event::Step if self.is_shown => self.bar.inc(1),
            Event::Step => {}
            Event::Status(text) => self.bar.set_message(text.to_string()),
            Event::Note(text) => self.bar.suspend(|| print_to_errors(&format!("{text}\n"))),
            Event::Warning(text) => {
                self.hear(Event::Note(&format!("{NOTICE}warning{NOTICE:#}: {}", text::visible(text))))
            }
            Event::Doubt(doubt) => self.hear(Event::Warning(&doubts::sentence(doubt))),
            Event::Found { failure, limits } => self.announce(failure, limits),
            Event::End => {
                self.preview.lock().clear();
                self.bar.disable_steady_tick();
                self.bar.finish_and_clear();
            }
        }
    }
}

impl Console {
    fn announce(&self, failure: &Failure, limits: Limits) {
        let Some(corpus) = &self.corpus else { return };
        self.preview.lock().clear();
        let words = match first_word::with_the_input(failure, limits) {
            Some(words) if self.is_shown => {
                *self.preview.lock() = anstream::adapter::strip_str(&words).to_string();
                return self.bar.force_draw();
            }
            Some(words) => words,
            None => {
                // If the corpus cannot be written, saving the report's input will say so.
                let saved = save_as_found(corpus, &failure.input).ok();
                first_word::with_its_place(failure, limits, saved.as_deref())
            }
        };
        self.bar.suspend(|| print_to_errors(&words));
    }

    fn begin(&self, name: &str, steps: Option<u64>) {
        if !self.is_shown || steps == Some(0) {
            return;
        }
        let template = match steps {
            Some(_) => "{preview}{spinner} {prefix} [{bar:24}] {pos}/{len} {rate} {msg}",
            None => "{preview}{spinner} {prefix} {count} {rate} {msg}",
        };
        let when_moving = |show: fn(&ProgressState) -> String| {
            move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&if state.pos() > 0 { show(state) } else { String::new() });
            }
        };
        let preview = Arc::clone(&self.preview);
        let show_preview = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&preview.lock());
        };
        let style = ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_spinner())
            .with_key("preview", show_preview)
            .progress_chars("=> ");
        let rate = when_moving(|state| format!("({} a second)", text::grouped(state.per_sec().round() as u64)));
        self.bar
            .set_style(style.with_key("rate", rate).with_key("count", when_moving(|state| text::grouped(state.pos()))));
        self.bar.set_length(steps.unwrap_or(u64::MAX));
        self.bar.reset();
        self.bar.set_prefix(text::visible(name));
        self.bar.set_message("");

        self.bar.enable_steady_tick(Duration::from_millis(100));
    }
}
