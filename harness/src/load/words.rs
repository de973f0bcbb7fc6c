//! A problem's flags, written out again.

use super::flags::ProblemArgs;
use std::time::Duration;

impl ProblemArgs {
    /// Gives the words that name the same problem in another command.
    pub fn words(&self) -> Vec<String> {
        let seconds = |limit: Option<Duration>| limit.map(|limit| limit.as_secs_f64().to_string());
        let flags = [
            ("--input", self.input.clone()),
            ("--gen", self.generator.clone()),
            ("--brute", self.brute.clone()),
            ("--checker", self.checker.clone()),
            ("--validator", self.validator.clone()),
            ("--interactor", self.interactor.clone()),
            ("--protocol", self.protocol.map(|protocol| protocol.to_string())),
            ("--input-file", self.input_file.clone()),
            ("--output-file", self.output_file.clone()),
            ("--time-limit", seconds(self.time_limit)),
            ("--memory-limit", self.memory_limit.map(|limit| limit.to_string())),
            ("--output-limit", self.output_limit.map(|limit| limit.to_string())),
            ("--brute-time-limit", seconds(self.brute_time_limit)),
            ("--hardened", self.hardened.as_ref().map(|path| path.display().to_string())),
            ("--config", self.config.as_ref().map(|path| path.display().to_string())),
        ];
        let problem =
            self.problem.iter().map(|name| if name.starts_with('-') { format!("./{name}") } else { name.clone() });
        let defines = self.defines.iter().map(|define| format!("-D{define}"));
        let includes = self.includes.iter().map(|folder| format!("-I{}", folder.display()));
        problem
            .chain(flag_words(flags))
            .chain(self.graders.iter().flat_map(|path| flag_words([("--grader", Some(path.display().to_string()))])))
            .chain(defines)
            .chain(includes)
            .chain(self.sanitize.then(|| "--sanitize".into()))
            .collect()
    }
}

/// Gives the flags that have a value, as a command line has them.
pub fn flag_words<const N: usize>(flags: [(&str, Option<String>); N]) -> impl Iterator<Item = String> {
    flags.into_iter().flat_map(|(flag, value)| match value {
        Some(value) if value.starts_with('-') && value != "-" => vec![format!("{flag}={value}")],
        Some(value) => vec![flag.into(), value],
        None => Vec::new(),
    })
}
