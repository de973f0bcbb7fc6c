//! Progress and warnings, on standard error. The bar shows only on a terminal.

use super::print::print_to_errors;
use crate::exec::{Event, Events, Listener};
use crate::view::{NOTICE, doubts, text};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::time::Duration;

struct Console {
    bar: ProgressBar,
    is_shown: bool,
}

pub fn to_the_console() -> Events {
    let bar = ProgressBar::no_length();
    Events::to(Console { is_shown: !bar.is_hidden(), bar })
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
            Event::End => {
                self.bar.disable_steady_tick();
                self.bar.finish_and_clear();
            }
        }
    }
}

impl Console {
    fn begin(&self, name: &str, steps: Option<u64>) {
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
        self.bar.set_prefix(text::visible(name));
        self.bar.set_message("");

        self.bar.enable_steady_tick(Duration::from_millis(100));
    }
}
