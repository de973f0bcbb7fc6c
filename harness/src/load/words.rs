//! A problem's flags, written out again.

use super::flags::ProblemArgs;
use std::time::Duration;

impl ProblemArgs {
    /// Gives a call of another command on the same problem. Of `more` flags, it has those with a value.
    pub fn call(&self, command: &str, more: &[(&str, Option<String>)]) -> Vec<String> {
        let seconds = |limit: Option<Duration>| limit.map(|limit| limit.as_secs_f64().to_string());
        let flags = [
            ("--input", self.input.clone()),
            ("--statement", self.statement.as_ref().map(|path| path.display().to_string())),
            ("--gen", self.generator.clone()),
            ("--brute", self.brute.clone()),
            ("--checker", self.checker.clone()),
            ("--validator", self.validator.clone()),
            ("--interactor", self.interactor.clone()),
            ("--passes", self.passes.map(|most| most.to_string())),
            ("--protocol", self.protocol.map(|protocol| protocol.to_string())),
            ("--input-file", self.input_file.clone()),
            ("--output-file", self.output_file.clone()),
            ("--time-limit", seconds(self.time_limit)),
            ("--memory-limit", self.memory_limit.map(|limit| limit.to_string())),
            ("--output-limit", self.output_limit.map(|limit| limit.to_string())),
            ("--brute-time-limit", seconds(self.brute_time_limit)),
            ("--std", self.standard.clone()),
            ("--python", self.python.clone()),
            ("--hardened", self.hardened.as_ref().map(|path| path.display().to_string())),
            ("--config", self.config.as_ref().map(|path| path.display().to_string())),
        ];
        let mut words = vec!["harness".into(), command.into()];
        words.extend(self.problem.as_deref().map(word_by_place));
        words.extend(flag_words(&flags));
        for grader in &self.graders {
            words.extend(flag_words(&[("--grader", Some(grader.display().to_string()))]));
        }
        words.extend(self.defines.iter().map(|define| format!("-D{define}")));
        words.extend(self.includes.iter().map(|folder| format!("-I{}", folder.display())));
        words.extend(self.sanitize.then(|| "--sanitize".into()));
        words.extend(flag_words(more));
        words
    }
}

/// Gives a path in a form that cannot be taken for a flag.
pub fn word_by_place(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.into() }
}

/// Gives the flags that have a value, as a command line has them.
pub fn flag_words(flags: &[(&str, Option<String>)]) -> Vec<String> {
    let mut words = Vec::new();
    for (flag, value) in flags {
        match value {
            Some(value) if value.starts_with('-') && value != "-" => words.push(format!("{flag}={value}")),
            Some(value) => words.extend([flag.to_string(), value.clone()]),
            None => {}
        }
    }
    words
}
