//! The one table that both the comparisons and their copies in C are held to.

use super::Kind::*;
use super::*;

pub const LINES: Comparison = Comparison::LINES;
const STRICT: Comparison = Comparison::STRICT_LINES;
pub const EXACT: Comparison = Comparison::EXACT;
pub const TOKENS: Comparison = Comparison { layout: Layout::Tokens, ..LINES };
const KATTIS: Comparison = TOKENS.ignoring_case().within(1e-6);
const FLOATS: Comparison = LINES.within(1e-6);
const ABSOLUTE: Comparison = Comparison { margins: Some(Margins { absolute: 0.1, relative: 0.0 }), ..TOKENS };
const RELATIVE: Comparison = Comparison { margins: Some(Margins { absolute: 0.0, relative: 0.1 }), ..TOKENS };

/// Each row has a comparison, an answer, an output, and how they differ.
pub const ROWS: &[(Comparison, &str, &[u8], Option<Kind>)] = &[
    (LINES, "5 16\n", b"5 16\r\n", None),
    (LINES, "5 16\n", b"\n 5  16 \t\n\n\n", None),
    (LINES, "5 16\n", b"5 16", None),
    (LINES, "", b" \n", None),
    (LINES, "5\n\n5\n", b"5\n5\n", None),
    (LINES, "1 2\n", b"1\n2\n", Some(LineBreak)),
    (LINES, "1\n2\n", b"1 2\n", Some(LineBreak)),
    (STRICT, "5\n", b"\n5\n", Some(LineBreak)),
    (STRICT, "5\n\n5\n", b"5\n5\n", Some(LineBreak)),
    (STRICT, "1 2\n", b"1\n2\n", Some(LineBreak)),
    (STRICT, "1 2\n", b"1 3\n", Some(Token)),
    (STRICT, "1 2\n\n3\n", b" 1\r2 \r\n\t\r\n3\n\n \n", None),
    (STRICT.ignoring_bom(), "\n1\n", b"\xef\xbb\xbf\n1", None),
    (TOKENS, "1 2\n", b"1\n2\n", None),
    (LINES, "1 2\n", b"1\n", Some(Missing)),
    (LINES, "1 2\n", b"1 2 3\n", Some(Extra)),
    (LINES, "1 2\n", b"\xff\xfe\0", Some(Token)),
    (LINES, "YES\n", b"yes\n", Some(Token)),
    (LINES, "1\n", b"1.0\n", Some(Token)),
    (LINES.ignoring_case(), "YES\n", b"yes\n", None),
    (ABSOLUTE, "0.0\n", b"0.05\n", None),
    (ABSOLUTE, "100.0\n", b"101.0\n", Some(Token)),
    (RELATIVE, "100\n", b"101\n", None),
    (RELATIVE, "0.01\n", b"0.05\n", Some(Token)),
    (EXACT, "1 2\n", b"1  2\n", Some(Blanks)),
    (EXACT, "1 2\n", b"1 2", Some(Blanks)),
    (FLOATS, "inf\n", b"0\n", Some(Token)),
    (FLOATS, "1.0\n", b"nan\n", Some(Token)),
    (FLOATS, "0.0\n", b"-0.0\n", None),
    (FLOATS, "1000000000 0.5\n", b"1000000001 0.5\n", Some(Token)),
    (FLOATS, "1000000000\n", b"1000000001.0\n", Some(Token)),
    (FLOATS, "1000000000.0\n", b"1000000001\n", None),
    (FLOATS, "2\n", b"1.99999999\n", None),
    (FLOATS, "0.5\n", b"0.500002\n", Some(Token)),
    (FLOATS, "1000000000\n", b"1.000000001e9\n", Some(Token)),
    (FLOATS, "1000000000\n", b"1e9\n", None),
    (FLOATS, "100000000000000000000001\n", b"100000000000000000000002\n", Some(Token)),
    (FLOATS, "-7 0\n", b"-007.00 -0\n", None),
    (FLOATS, "-7\n", b"+7\n", Some(Token)),
    (FLOATS, "1e9\n", b"1000000001\n", None),
    (FLOATS, "1.0\n", b"1.0\0\n", Some(Token)),
    (FLOATS, "16.0\n", b"0x10\n", Some(Token)),
    (FLOATS, "1e400\n", b"1e401\n", Some(Token)),
    (FLOATS, "0.5 1\n", b".5\n", Some(Missing)),
    (LINES.within(0.1), "0.4\n", b"0.3\n", None),
    (KATTIS, "YES 0.5\n", b"yes\n0.5000001", None),
    (KATTIS, "YES 0.5\n", b"yes\n0.51", Some(Token)),
    (EXACT.ignoring_case().within(0.1), " A 0.5\n", b" a 0.55\n", None),
    (EXACT.ignoring_case().within(0.1), "A 0.5\n", b"a  0.55\n", Some(Blanks)),
    (LINES, "1\n", b"\xef\xbb\xbf1\n", Some(Token)),
    (LINES.ignoring_bom(), "1\n", b"\xef\xbb\xbf1\n", None),
    (LINES.ignoring_bom(), "\u{feff}1\n", b"1", None),
    (LINES.ignoring_bom(), "1 2\n", b"1 \xef\xbb\xbf2\n", Some(Token)),
];

#[test]
fn each_comparison_gives_its_verdict() {
    for (comparison, answer, output, expected) in ROWS {
        let found = comparison.difference(answer.as_bytes(), output).map(|difference| difference.kind);
        assert_eq!(found, *expected, "{comparison:?} of {answer:?} and {}", output.escape_ascii());
    }
}

#[test]
fn a_comparison_is_written_as_it_is_read() {
    // Margins come only from packages, and have no flag.
    assert_eq!(Comparison::parse("tokens,ignore-case, floats:1e-6").unwrap(), KATTIS);
    for (comparison, ..) in ROWS.iter().filter(|row| row.0.margins.is_none()) {
        assert_eq!(Comparison::parse(&comparison.to_string()).unwrap(), *comparison);
    }
    for text in ["tokens,exact", "floats,floats:0.1", "tokens,ignorecase", "floats:2", "lines,"] {
        assert!(Comparison::is_meant_by(text) && Comparison::parse(text).is_err(), "{text}");
    }
}
