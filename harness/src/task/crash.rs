//! What a runtime's last words say of a crash.

use std::fmt;

/// Each kind of report begins with one of these. These lines are kept, however much is written before or after them.
pub const OPENINGS: [&str; 9] = [THREAD, PYTHON, ADDRESS_SANITIZER, UNDEFINED, RUST, CPP, LIBCXX, GO[0], GO[1]];
const THREAD: &str = "Exception in thread ";
const PYTHON: &str = "Traceback (most recent call last)";
pub(super) const ADDRESS_SANITIZER: &str = "ERROR: AddressSanitizer: ";
pub(super) const UNDEFINED: &str = ": runtime error: ";
pub(super) const RUST: &str = "panicked at ";
const CPP: &str = "terminate called after throwing an instance of '";
/// Clang's own library, which macOS has, says "terminating with" or "terminating due to" before this.
const LIBCXX: &str = " uncaught exception of type ";
const GO: [&str; 2] = ["panic: ", "fatal error: "];
const GO_FRAMES: &str = "\ngoroutine ";
const C_ASSERTION: &str = ": Assertion `";
/// The C++ library's own checks quote in another way than `assert` does, and its debug mode has a form of its own.
const LIBRARY_CHECKS: [&str; 2] = [": Assertion '", "\nError: attempt to "];

const EXHAUSTION: [&str; 6] =
    ["RecursionError", "MemoryError", "StackOverflowError", "OutOfMemoryError", "std::bad_alloc", "stack-overflow"];
const OVERRUNS: [&str; 11] = [
    "IndexError",
    "OverflowError",
    "IndexOutOfBoundsException",
    "NegativeArraySizeException",
    // A number does not fit in an `int`.
    "InputMismatchException",
    "NumberFormatException",
    "std::out_of_range",
    "std::length_error",
    "-buffer-overflow",
    "-buffer-underflow",
    STRAY_INDEX,
];
/// A frame that has one of these in its path or its function is not the user's.
const LIBRARY_SIGNS: [&str; 15] = [
    " /usr/",
    "/lib/python",
    "/include/c++/",
    "libsanitizer/",
    "compiler-rt/",
    "libstdc++",
    "sysdeps/",
    "nptl/",
    " in __",
    " in std::",
    "at java.",
    "at jdk.",
    "at kotlin.",
    "/src/runtime/",
    "<frozen ",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// This is a name such as `IndexError`.
    pub exception: String,
    /// This is the innermost line of the user's own, such as `a.py:7`.
    pub place: Option<String>,
}

impl Crash {
    pub fn read(errors: &[u8]) -> Option<Crash> {
        let text = String::from_utf8_lossy(errors);
        let (exception, place) = [go, sanitizer, python, java, rust, cpp].into_iter().find_map(|read| read(&text))?;
        let mut crash = Crash { exception: exception.into(), place };
        if crash.is_exhaustion() {
            // Where the stack or the heap ends is chance.
            crash.place = None;
        }
        Some(crash)
    }

    /// Gives the crash of a check that has no library to report with.
    pub fn trap() -> Crash {
        Crash { exception: UNDEFINED_BEHAVIOUR.into(), place: None }
    }

    /// Gives the line of its place, if that is in the file of this name.
    pub fn line_in(&self, file_name: &str) -> Option<usize> {
        self.place.as_ref()?.strip_prefix(file_name)?.strip_prefix(':')?.parse().ok()
    }

    pub fn is_exhaustion(&self) -> bool {
        EXHAUSTION.iter().any(|name| self.exception.ends_with(name))
    }

    /// Says whether it is what a program dies of that has room only for small inputs.
    pub fn is_overrun(&self) -> bool {
        OVERRUNS.iter().any(|name| self.exception.ends_with(name))
    }

    pub fn is_assertion(&self) -> bool {
        self.exception.ends_with("AssertionError") || self.exception == ASSERTION
    }

    /// Python and Java report this, and then exit with 0 all the same.
    pub fn ended_a_thread(errors: &[u8]) -> bool {
        memchr::memmem::find(errors, THREAD.as_bytes()).is_some()
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.exception)?;
        self.place.as_ref().map_or(Ok(()), |place| write!(f, " at {place}"))
    }
}

const ASSERTION: &str = "a failed assertion";
const UNDEFINED_BEHAVIOUR: &str = "undefined behaviour";
const OVERFLOW: &str = "an integer overflow";
const WIDE_SHIFT: &str = "a shift out of range";
const STRAY_INDEX: &str = "an index out of bounds";
/// Words in the first line of a check's report, and what they mean.
const KINDS_OF_FAULT: [(&str, &str); 14] = [
    ("signed integer overflow", OVERFLOW),
    ("negation of", OVERFLOW),
    ("shift exponent", WIDE_SHIFT),
    ("left shift of", WIDE_SHIFT),
    ("attempt to shift", WIDE_SHIFT),
    (" with overflow", OVERFLOW),
    ("out of bounds for type", STRAY_INDEX),
    ("index out of bounds", STRAY_INDEX),
    ("out of range for slice", STRAY_INDEX),
    ("index out of range", STRAY_INDEX),
    ("slice bounds out of range", STRAY_INDEX),
    ("< this->size()", STRAY_INDEX),
    ("out-of-bounds index", STRAY_INDEX),
    ("division by zero", "a division by zero"),
];
type Reading<'a> = Option<(&'a str, Option<String>)>;

pub(super) fn is_users(frame: &&str) -> bool {
    !LIBRARY_SIGNS.iter().any(|sign| frame.contains(sign))
}

/// Makes `FILE:LINE` of a path and a line, with perhaps a column after them.
fn file_and_line(place: &str) -> Option<String> {
    let mut parts = place.rsplit('/').next()?.split(':');
    Some(format!("{}:{}", parts.next()?, parts.next()?.parse::<u32>().ok()?))
}

fn first_word(text: &str) -> &str {
    text.split([':', ' ', '\n']).next().unwrap_or_default()
}

fn kind_of_fault(report: &str) -> Option<&'static str> {
    let line = report.lines().next()?;
    KINDS_OF_FAULT.into_iter().find(|(words, _)| line.contains(words)).map(|(_, kind)| kind)
}

fn library_check(text: &str) -> Option<&'static str> {
    let (_, report) = LIBRARY_CHECKS.iter().find_map(|opening| text.split_once(opening))?;
    Some(kind_of_fault(report).unwrap_or("a failed check of the library"))
}

fn sanitizer(text: &str) -> Reading<'_> {
    let (exception, report) = match text.split_once(ADDRESS_SANITIZER) {
        Some((_, report)) if first_word(report) == "ABRT" => (library_check(text).unwrap_or("abort"), report),
        Some((_, report)) => (first_word(report), report),
        None => {
            let report = text.split_once(UNDEFINED)?.1;
            (kind_of_fault(report).unwrap_or(UNDEFINED_BEHAVIOUR), report)
        }
    };
    let frames = report.lines().filter(|line| line.trim_start().starts_with('#')).filter(is_users);
    // Without a symbolizer the frames have no lines, but the report may begin with one.
    let opening = || text.split_once(UNDEFINED)?.0.lines().last().filter(is_users).and_then(file_and_line);
    Some((exception, frames.filter_map(|frame| file_and_line(frame.rsplit(' ').next()?)).next().or_else(opening)))
}

fn python(text: &str) -> Reading<'_> {
    let report = text.rsplit_once(PYTHON)?.1.lines().skip(1);
    let exception = report.clone().find(|line| line.starts_with(|c: char| c.is_alphabetic() || c == '_'))?;
    let frames = report.take_while(|line| *line != exception).filter(is_users);
    let (path, rest) = frames.filter_map(|line| line.strip_prefix("  File \"")?.split_once("\", line ")).last().unzip();
    let place = path.zip(rest).and_then(|(path, rest)| file_and_line(&format!("{path}:{}", rest.split(',').next()?)));
    Some((first_word(exception), place))
}

fn java(text: &str) -> Reading<'_> {
    let report = text.split_once(THREAD)?.1.split_once("\" ")?.1;
    let mut frames = report.lines().filter(|line| line.starts_with("\tat ")).filter(is_users);
    Some((first_word(report), frames.find_map(|frame| file_and_line(frame.rsplit_once('(')?.1.trim_end_matches(')')))))
}

fn rust(text: &str) -> Reading<'_> {
    let (place, message) = text.split_once(RUST)?.1.split_once('\n')?;
    let kind = if message.starts_with("assertion") { ASSERTION } else { kind_of_fault(message).unwrap_or("a panic") };
    Some((kind, file_and_line(place)))
}

fn go(text: &str) -> Reading<'_> {
    let (cause, frames) =
        text.split_once(GO_FRAMES).filter(|(cause, _)| GO.iter().any(|opening| cause.contains(opening)))?;
    let mut places = frames.lines().filter(|line| line.starts_with('\t')).filter(is_users);
    let panic = cause.rsplit_once(GO[0]).and_then(|(_, message)| kind_of_fault(message)).unwrap_or("a panic");
    let exception = if cause.contains("fatal error: stack overflow") { "stack-overflow" } else { panic };
    Some((exception, places.find_map(|place| file_and_line(place.split(" +0x").next()?))))
}

fn cpp(text: &str) -> Reading<'_> {
    if let Some((_, thrown)) = text.split_once(CPP) {
        return Some((thrown.split('\'').next()?, None));
    }
    if let Some((_, thrown)) = text.split_once(LIBCXX) {
        return Some((thrown.lines().next()?.split(": ").next()?, None));
    }
    if let Some(kind) = library_check(text) {
        return Some((kind, None));
    }
    let line = text.lines().find(|line| line.contains(C_ASSERTION))?;
    Some((ASSERTION, line.split(": ").find_map(file_and_line)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_runtimes_report_gives_its_exception_and_the_users_line() {
        let rows = [
            (
                "Traceback (most recent call last):\n  File \"/x/a.py\", line 9, in <module>\n    f()\n  File \"/x/a.py\", line 3, in f\n    g()\n  File \"/usr/lib/python3/heapq.py\", line 70, in g\nIndexError: pop: none\n",
                "IndexError at a.py:3",
            ),
            (
                "Exception in thread Thread-1 (f):\nTraceback (most recent call last):\n  File \"a.py\", line 2, in f\nRecursionError: deep\n",
                "RecursionError",
            ),
            (
                "Exception in thread \"main\" java.lang.IndexOutOfBoundsException: 3\n\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\tat Main.main(Main.java:5)\n",
                "java.lang.IndexOutOfBoundsException at Main.java:5",
            ),
            ("thread 'main' panicked at src/a.rs:4:13:\nexplicit panic\n", "a panic at a.rs:4"),
            (
                "panic: runtime error: index out of range [3]\n\ngoroutine 1 [running]:\nmain.main()\n\t/x/a.go:7 +0x1d\n",
                "an index out of bounds at a.go:7",
            ),
            ("terminate called after throwing an instance of 'std::out_of_range'\n", "std::out_of_range"),
            ("libc++abi: terminating with uncaught exception of type std::out_of_range: vector\n", "std::out_of_range"),
            ("program: dir/a.cpp:12: int main(): Assertion `n > 0' failed.\n", "a failed assertion at a.cpp:12"),
            (
                "==1==ERROR: AddressSanitizer: global-buffer-overflow on\n    #0 0x1 in scanf_common ../src/libsanitizer/format.inc:342\n    #1 0x2 in main /x/a.cpp:6\n",
                "global-buffer-overflow at a.cpp:6",
            ),
            ("x/a.cpp:4:9: runtime error: shift exponent 32 is too large\n", "a shift out of range at a.cpp:4"),
            ("thread 'main' panicked at a.rs:2:5:\nattempt to add with overflow\n", "an integer overflow at a.rs:2"),
            ("stl_vector.h:1123: operator[]: Assertion '__n < this->size()' failed.\n", "an index out of bounds"),
        ];
        for (errors, expected) in rows {
            assert_eq!(super::Crash::read(errors.as_bytes()).unwrap().to_string(), expected);
        }
        assert_eq!(super::Crash::read(b"debug: 1 2 3\n"), None);
    }
}
