//! What the checked build of a solution has written to standard error.
//!
//! Java's checked build writes its reports as the undefined-behaviour sanitizer does.

use super::crash::{ADDRESS_SANITIZER, Crash, RUST, UNDEFINED};
use super::objection::Undefined;
use super::run::{Ending, Run};

const DEBUG_MODE: &str = "\nError: ";
const LIBRARY_ASSERTION: &str = ": Assertion '";

const OVERFLOWS: [&str; 4] = ["signed integer overflow", "negation of", "shift exponent", "range of representable"];
const SIGNS: [(&str, &str); 7] =
    [(" + ", "+"), (" - ", "-"), (" * ", "*"), ("shift", "<<"), ("add", "+"), ("subtract", "-"), ("multiply", "*")];
const STRAY_INDEX: &str = "an index is out of bounds";
/// The address sanitizer's other reports may be its own doing, as where a program swaps its stack.
const MEMORY_FAULTS: [(&str, &str); 11] = [
    ("global-buffer-", "it reads or writes outside a global array"),
    ("stack-buffer-", "it reads or writes outside a local array"),
    ("dynamic-stack-buffer-", "it reads or writes outside a local array"),
    ("heap-buffer-", "it reads or writes outside the memory that it has allocated"),
    ("unknown-crash", "it reads or writes outside an array"),
    ("heap-use-after-free", "it uses memory that was freed, such as that of a vector which has grown since"),
    ("stack-use-after-", "it uses a variable that no longer exists"),
    ("attempting double-free", "it frees memory twice"),
    ("negative-size-param", "it fills or copies a negative number of bytes"),
    ("memcpy-param-overlap", "it copies between ranges that overlap"),
    ("strcpy-param-overlap", "it copies between ranges that overlap"),
];
const LIBRARY_FAULTS: [(&str, &str); 11] = [
    ("irreflexive", "a comparator is no strict order: it puts an element before itself, as `<=` does"),
    ("empty", "it takes an element from an empty container"),
    ("past-the-end", "it uses an iterator at the end of its container, where there is no element"),
    ("start-of-sequence", "it moves an iterator before the start of its container"),
    ("outside its valid range", "it moves an iterator out of its container"),
    ("singular", "it uses an iterator that is no longer valid"),
    ("partitioned", "it searches a range that is not sorted"),
    ("not sorted", "it gives the library a range that is not sorted"),
    ("heap", "the order of a heap has changed while elements were in it"),
    ("valid iterator range", "it gives the library a range that ends before it begins"),
    ("size()", STRAY_INDEX),
];

#[derive(Default)]
pub struct CheckedRun {
    /// Each place is here once, in the order in which they first overflowed.
    pub overflows: Vec<Overflow>,
    pub undefined: Option<Undefined>,
    /// This is `None` unless it ran to its end.
    pub output: Option<Vec<u8>>,
}

/// An overflow is only a lead, since right solutions wrap their hashes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overflow {
    /// This is the file's name without its folder, and empty for the solution's own.
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub sign: &'static str,
    /// Rust does not say how wide the type is.
    pub bits: Option<u32>,
}

impl Overflow {
    pub fn is_in(&self, file: &str) -> bool {
        self.file.is_empty() || self.file == file
    }

    /// A twin keeps the lines, but not the columns.
    pub fn has_the_line_of(&self, other: &Overflow) -> bool {
        self.file == other.file && self.line == other.line
    }

    fn read(place: &str, report: &str, bits: Option<u32>) -> Option<Overflow> {
        let mut parts = place.trim_end_matches(':').rsplitn(3, ':');
        let column = parts.next()?.parse().ok()?;
        let line = parts.next()?.parse().ok()?;
        let file = parts.next()?.rsplit('/').next()?.into();
        let sign = SIGNS.iter().find(|(words, _)| report.contains(words)).map_or("", |(_, sign)| sign);
        Some(Overflow { file, line, column, sign, bits })
    }
}

impl CheckedRun {
    pub fn read(run: Run) -> CheckedRun {
        let errors = String::from_utf8_lossy(&run.errors);
        let (mut overflows, mut rest) = (Vec::new(), String::new());
        for line in errors.lines() {
            match line.split_once(UNDEFINED) {
                Some((place, report)) if OVERFLOWS.iter().any(|words| report.contains(words)) => {
                    overflows.extend(Overflow::read(place, report, Some(bits_of(report))))
                }
                _ => rest.extend([line, "\n"]),
            }
        }
        overflows.extend(overflow_in_rust(&rest));
        let undefined = match run.ending {
            Ending::Signal(libc::SIGILL | libc::SIGTRAP) => {
                Some(Undefined { crash: Crash::trap(), words: STRAY_INDEX.into() })
            }
            Ending::Exit(1..) | Ending::Signal(_) => undefined(&rest),
            _ => None,
        };
        CheckedRun { overflows, undefined, output: (run.finished() && !run.lost_a_thread()).then_some(run.output) }
    }
}

fn bits_of(report: &str) -> u32 {
    match report {
        _ if report.contains("__int128") => 128,
        _ if report.contains("long") => 64,
        _ => 32,
    }
}

fn overflow_in_rust(errors: &str) -> Option<Overflow> {
    let mut lines = errors.split_once(RUST)?.1.lines();
    let place = lines.next()?;
    Overflow::read(place, lines.next().filter(|report| report.ends_with("with overflow"))?, None)
}

fn undefined(errors: &str) -> Option<Undefined> {
    let words = of_the_sanitizer(errors).or_else(|| of_the_library(errors)).or_else(|| of_the_memory(errors))?;
    Some(Undefined { crash: Crash::read(errors.as_bytes()).unwrap_or_else(Crash::trap), words })
}

fn of_the_sanitizer(errors: &str) -> Option<String> {
    let report = errors.split_once(UNDEFINED)?.1.lines().next()?;
    if report.contains("without returning a value") {
        return Some("a function ends without returning its value".into());
    }
    let (index, array) = report.split_once(" out of bounds for type '")?;
    let array = array.split('\'').next()?;
    // An array whose length is a variable has a star for it.
    Some(if array.contains("[*]") {
        format!("{index} is out of bounds")
    } else {
        format!("{index} is out of bounds for `{array}`")
    })
}

fn of_the_library(errors: &str) -> Option<String> {
    let report = match errors.rsplit_once(DEBUG_MODE) {
        Some((before, report)) if before.contains("/c++/") => report.split("\n\n").next()?,
        _ => errors.split_once(LIBRARY_ASSERTION)?.1.split("' failed").next()?,
    };
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    let sizes =
        report.split_once("out-of-bounds index ").and_then(|(_, rest)| rest.split_once(", but container only holds "));
    if let Some((index, size)) = sizes {
        return Some(format!("index {index} is out of bounds for a container of size {}", size.split(' ').next()?));
    }
    let known = LIBRARY_FAULTS.iter().find(|(sign, _)| report.contains(sign)).map(|(_, words)| words.to_string());
    Some(known.unwrap_or_else(|| format!("a check of the library fails: {}", report.trim_end_matches('.'))))
}

fn of_the_memory(errors: &str) -> Option<String> {
    let report = errors.split_once(ADDRESS_SANITIZER)?.1;
    MEMORY_FAULTS.iter().find(|(kind, _)| report.starts_with(kind)).map(|(_, words)| words.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(ending: Ending, errors: &str) -> CheckedRun {
        CheckedRun::read(Run { errors: errors.into(), ..Run::new(ending, Vec::new()) })
    }

    #[test]
    fn an_overflow_is_a_lead_and_does_not_hide_a_later_fault() {
        let overflow =
            "x/a.cpp:4:9: runtime error: signed integer overflow: 3 * 4 cannot be represented in type 'long int'\n";
        let lead = Overflow { file: "a.cpp".into(), line: 4, column: 9, sign: "*", bits: Some(64) };
        let passed = read(Ending::Exit(0), overflow);
        assert_eq!((passed.overflows, passed.undefined), (vec![lead], None));
        let stray = format!("{overflow}a.cpp:6:3: runtime error: index 5 out of bounds for type 'int [5]'\n");
        let Undefined { crash, words } = read(Ending::Exit(1), &stray).undefined.unwrap();
        assert_eq!(
            (crash.place.unwrap().as_str(), words.as_str()),
            ("a.cpp:6", "index 5 is out of bounds for `int [5]`")
        );
    }

    #[test]
    fn what_a_sanitizer_or_the_program_itself_may_have_caused_is_no_fault() {
        for errors in [
            "==1==ERROR: AddressSanitizer: stack-overflow on address\n",
            "==1==ERROR: AddressSanitizer: SEGV on unknown address\n",
            "program: a.cpp:3: int main(): Assertion `n' failed.\n==1==ERROR: AddressSanitizer: ABRT on\n",
            "debug\nError: the heap is empty\n\n",
            "thread 'main' panicked at a.rs:2:5:\nattempt to add with overflow\n",
        ] {
            assert_eq!(read(Ending::Exit(1), errors).undefined, None, "{errors}");
        }
    }
}
