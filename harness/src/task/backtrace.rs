//! The user's frames in a sanitizer's report of a crash.

use super::checked_run::CheckedRun;
use super::crash::{ADDRESS_SANITIZER, UNDEFINED, is_users};
use super::run::Run;

#[derive(Debug, PartialEq, Eq)]
pub struct Backtrace {
    /// This says what went wrong, where the report is clear about it.
    pub fault: Option<String>,
    /// The innermost comes first.
    pub frames: Vec<Frame>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    /// This is the name alone, without its folder.
    pub file: String,
    pub line: usize,
    pub function: String,
}

impl Backtrace {
    pub fn read(run: &Run) -> Option<Backtrace> {
        if run.finished() || run.timed_out() {
            return None;
        }
        let errors = String::from_utf8_lossy(&run.errors);
        // An overflow is reported too, and the program goes on. So the last report is that of the crash.
        let report =
            &errors[[ADDRESS_SANITIZER, UNDEFINED].iter().filter_map(|opening| errors.rfind(opening)).max()?..];
        let is_a_frame = |line: &&str| line.trim_start().starts_with('#');
        let stack = report.lines().skip_while(|line| !is_a_frame(line)).take_while(is_a_frame);
        let frames: Vec<Frame> = stack.filter(is_users).filter_map(Frame::read).collect();
        let is_too_deep = report.lines().next()?.contains("stack-overflow");
        let words = CheckedRun::read(run.clone()).undefined.map(|undefined| undefined.words);
        let fault = words.or(is_too_deep.then(|| "the recursion is too deep".into()));
        (!frames.is_empty()).then_some(Backtrace { fault, frames })
    }
}

impl Frame {
    /// Reads `#1 0x4011 in solve(int) /x/a.cpp:12:5`.
    fn read(frame: &str) -> Option<Frame> {
        let (_, rest) = frame.split_once(" in ")?;
        let (function, path) = rest.split_once(" /").or_else(|| rest.rsplit_once(' '))?;
        let mut place = path.rsplit('/').next()?.split(':');
        let function = function.split_once('(').map_or(function, |(name, _)| name);
        let function = if function.ends_with("operator") { "a lambda" } else { function };
        Some(Frame { file: place.next()?.into(), line: place.next()?.parse().ok()?, function: function.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::task::Ending;

    #[test]
    fn the_last_report_counts_and_only_its_first_stack() {
        let errors = "a.cpp:2:9: runtime error: signed integer overflow: 3 * 4 cannot be represented in type 'int'\n    \
            #0 0x1 in hash /x/a.cpp:2\n\n==1==ERROR: AddressSanitizer: heap-use-after-free on\n    \
            #0 0x1 in std::vector<int>::size() const /usr/include/c++/12/bits/stl_vector.h:988\n    \
            #1 0x2 in walk(int, std::vector<int>&) /my files/a b.cpp:6:3\n    #2 0x3 in main /my files/a b.cpp:9\n    \
            #3 0x4 in _start (/x/program+0x1)\n\nfreed by thread T0 here:\n    #0 0x5 in main /my files/a b.cpp:8\n";
        let run = |ending| Run { errors: errors.into(), ..Run::new(ending, Vec::new()) };
        let frames = Backtrace::read(&run(Ending::Exit(1))).unwrap().frames;
        let shown = Vec::from_iter(frames.iter().map(|it| format!("{} {}:{}", it.function, it.file, it.line)));
        assert_eq!(shown, ["walk a b.cpp:6", "main a b.cpp:9"]);
        assert_eq!(Backtrace::read(&run(Ending::Exit(0))), None);
    }
}
