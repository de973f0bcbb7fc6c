use super::{Dialect, Purpose, Sort};

pub struct Cpp;

macro_rules! opening {
    ($main:literal) => {
        concat!(
            "#include <bits/stdc++.h>\nusing namespace std;\n\n",
            "void demand(bool holds, const string &why) {\n    if (!holds) cerr << why << '\\n', exit(1);\n}\n\n",
            "template <class Value> Value take(istream &from) {\n    Value value{};\n",
            "    demand(bool(from >> value), \"a value is missing or malformed\");\n    return value;\n}\n\n",
            $main
        )
    };
}

const READS_STANDARD_INPUT: &str = opening!("int main() {\n    istream &input = cin;\n");
const READS_THREE_FILES: &str = opening!(
    "// It is called with the input, the output and the right answer. Exit code 0 accepts, and 1 refuses.\n\
     int main(int, char **paths) {\n    ifstream input(paths[1]), output(paths[2]), answer(paths[3]);\n"
);

fn type_of(sort: Sort) -> &'static str {
    match sort {
        Sort::Integer => "long long",
        Sort::Real => "double",
        Sort::Word => "string",
    }
}

impl Dialect for Cpp {
    fn reserved(&self) -> &'static str {
        "auto bool break case char class const default delete do double else float for if int long new return short switch \
         this try while xor main demand take input output answer paths tag string vector min max cin cout"
    }

    fn opening(&self, purpose: Purpose) -> (&'static str, usize) {
        (if purpose == Purpose::Checker { READS_THREE_FILES } else { READS_STANDARD_INPUT }, 1)
    }

    fn work(&self, purpose: Purpose) -> &'static str {
        match purpose {
            Purpose::Brute => "\n// Work the answer out in the plainest way, and print it.",
            Purpose::Checker => {
                "\n// Read with take<long long>(output) and take<long long>(answer), and demand what makes the output right."
            }
            Purpose::Validator => "\n// Demand what else the statement guarantees.",
        }
    }

    fn closing(&self, purpose: Purpose) -> &'static str {
        match purpose {
            Purpose::Brute => "}\n",
            Purpose::Checker => {
                "\n    istream_iterator<string> given(output), right(answer), at_end;\n    \
                 demand(given == at_end || equal(given, at_end, right, at_end), \"what was not read differs from the answer\");\n}\n"
            }
            Purpose::Validator => "\n    demand((input >> ws).eof(), \"the input goes on\");\n}\n",
        }
    }

    fn comment(&self, text: &str) -> String {
        format!("// {text}")
    }

    fn read(&self, sort: Sort) -> String {
        format!("take<{}>(input)", type_of(sort))
    }

    fn define(&self, name: &str, sort: Sort, value: &str) -> String {
        format!("{} {name} = {value};", type_of(sort))
    }

    fn define_list(&self, name: &str, sort: Sort, depth: usize) -> String {
        format!("{}{}{} {name};", "vector<".repeat(depth), type_of(sort), ">".repeat(depth))
    }

    fn append(&self, list: &str, value: Option<&str>) -> String {
        value.map_or(format!("{list}.emplace_back();"), |value| format!("{list}.push_back({value});"))
    }

    fn last(&self, list: &str) -> String {
        format!("{list}.back()")
    }

    fn length(&self, word: &str) -> String {
        format!("(long long){word}.size()")
    }

    /// A `long double` holds every power that a `long long` does.
    fn power(&self, base: &str, exponent: &str) -> String {
        let value = || base.parse::<i64>().ok()?.checked_pow(exponent.parse().ok()?);
        value().map_or(format!("powl({base}, {exponent})"), |value| format!("{value}LL"))
    }

    fn quotient(&self) -> &'static str {
        "/"
    }

    fn demand(&self, [low, high]: [String; 2], name: &str) -> String {
        format!("demand({low} && {high}, \"{name} is out of range\");")
    }

    fn repeat(&self, index: &str, first: &str, last: &str) -> String {
        format!("for (long long {index} = {first}; {index} <= {last}; {index}++) {{")
    }

    fn branch(&self, is_the_first: bool, tag: &str) -> String {
        format!("{}if (tag == {tag}) {{", if is_the_first { "" } else { "else " })
    }

    fn end(&self) -> Option<&'static str> {
        Some("}")
    }
}
