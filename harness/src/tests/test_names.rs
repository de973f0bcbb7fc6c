use crate::load::test_names::pair;

/// Writes each test as its input and its answers, joined by `>`, and then what is left over.
fn paired(names: &str) -> String {
    let pairing = pair(names.split(' '));
    let tests = pairing.tests.iter().map(|test| format!("{}>{}", test.input, test.answers.join(">")));
    tests.chain(pairing.left_over).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_that_differ_in_a_word_for_input_and_one_for_answer_are_a_pair() {
    let pairs = "in1>out1 in1.txt>ans1.txt A_input0.txt>A_output0.txt in/x.txt>out/x.txt 01/TASK.INP>01/TASK.OUT 2.IN>2.Out \
        input/input0.txt>output/output0.txt in/1.in>out/1.ans in/1.in>in/1.out in/1.in>out/1.in in/01>out/01 01>01.a I.1>O.1 \
        input/I.1>input/O.1 t.in.1a>t.out.1a t.in2>t.ou2 sampleInput1.txt>sampleOutput1.txt 1.dat>1.ans I.in>I.out \
        input1.txt>expected_output1.txt result.in>result.out in.txt>out.txt é1.in>é1.out readme.in>readme.out";
    for expected in pairs.split_whitespace() {
        assert_eq!(paired(&expected.replace('>', " ")), expected);
    }
}

#[test]
fn among_other_files_each_input_finds_its_own() {
    let rows = [
        ("1.in 1.out 1.IN 1.OUT", "1.IN>1.OUT 1.in>1.out"),
        ("a.in a.out A.in A.ans", "A.in>A.ans a.in>a.out"),
        ("10.in 10.out 2.in 2.out 2.ans", "2.in>2.ans>2.out 10.in>10.out"),
        ("I.in O.in A.out readme.in", "I.in> O.in> readme.in> A.out"),
        ("in/i1.txt in/a1.txt out/i1.txt out/a1.txt", "in/a1.txt>out/a1.txt in/i1.txt>out/i1.txt"),
        ("in/1.in in/1.out out/1.out", "in/1.in>in/1.out>out/1.out"),
        ("main.txt point1 in.cpp out.cpp 1.in~ 1.out~ in/README", "main.txt point1"),
        ("in/x input_validators/run 07", "07> in/x> input_validators/run"),
    ];
    for (names, expected) in rows {
        assert_eq!(paired(names), expected);
    }
}
