use super::{Dialect, Purpose, Sort};

pub struct Python;

const READS_STANDARD_INPUT: &str = "import sys\n\ntokens = iter(sys.stdin.read().split())\n\n";
const READS_THREE_FILES: &str = "\
import sys

# It is called with the input, the output and the right answer. Exit code 0 accepts, and 1 refuses.
tokens, output, answer = (iter(open(path).read().split()) for path in sys.argv[1:4])


def wrong(why):
    print(why, file=sys.stderr)
    sys.exit(1)


";

impl Dialect for Python {
    fn reserved(&self) -> &'static str {
        "as assert class def del elif else for from if import is lambda pass return try while with \
         sys rest tokens output answer wrong tag int float next range len min max print"
    }

    fn opening(&self, purpose: Purpose) -> (&'static str, usize) {
        (if purpose == Purpose::Checker { READS_THREE_FILES } else { READS_STANDARD_INPUT }, 0)
    }

    fn work(&self, purpose: Purpose) -> &'static str {
        match purpose {
            Purpose::Brute => "\n# Work the answer out in the plainest way, and print it.",
            Purpose::Checker => {
                "\n# Read with next(output) and next(answer), and call wrong(why) unless the output is right."
            }
            Purpose::Validator => "\n# Assert what else the statement guarantees.",
        }
    }

    fn closing(&self, purpose: Purpose) -> &'static str {
        match purpose {
            Purpose::Brute => "",
            Purpose::Checker => {
                "\nrest = list(output)\nif rest and rest != list(answer):\n    wrong(\"what was not read differs from the answer\")\n"
            }
            Purpose::Validator => "\nassert next(tokens, None) is None, \"the input goes on\"\n",
        }
    }

    fn comment(&self, text: &str) -> String {
        format!("# {text}")
    }

    fn read(&self, sort: Sort) -> String {
        match sort {
            Sort::Integer => "int(next(tokens))",
            Sort::Real => "float(next(tokens))",
            Sort::Word => "next(tokens)",
        }
        .into()
    }

    fn define(&self, name: &str, _: Sort, value: &str) -> String {
        format!("{name} = {value}")
    }

    fn define_list(&self, name: &str, _: Sort, _: usize) -> String {
        format!("{name} = []")
    }

    fn append(&self, list: &str, value: Option<&str>) -> String {
        format!("{list}.append({})", value.unwrap_or("[]"))
    }

    fn last(&self, list: &str) -> String {
        format!("{list}[-1]")
    }

    fn length(&self, word: &str) -> String {
        format!("len({word})")
    }

    fn power(&self, base: &str, exponent: &str) -> String {
        format!("{base}**{exponent}")
    }

    fn quotient(&self) -> &'static str {
        "//"
    }

    fn demand(&self, [low, high]: [String; 2], name: &str) -> String {
        format!("assert {low} and {high}, \"{name} is out of range\"")
    }

    fn repeat(&self, index: &str, first: &str, last: &str) -> String {
        if index.starts_with('_') {
            format!("for _ in range({last}):")
        } else {
            format!("for {index} in range({first}, {last} + 1):")
        }
    }

    fn branch(&self, is_the_first: bool, tag: &str) -> String {
        format!("{} tag == {tag}:", if is_the_first { "if" } else { "elif" })
    }

    fn end(&self) -> Option<&'static str> {
        None
    }
}
