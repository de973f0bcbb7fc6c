//! The small commands, and what all commands share.

use crate::sandbox::*;

#[test]
fn the_samples_are_solved_however_they_were_saved() {
    let sandbox = Sandbox::new();
    for sample in ["maze-1", "dogs-1", "dogs-2", "procesor-1", "procesor-2", "procesor-3"] {
        let [input, answer] = ["in", "out"].map(|ending| sandbox.read(&format!("{CRATE}/samples/{sample}.{ending}")));
        let untidy = format!("\u{feff}\r\n {}", input.trim_end().replace('\n', " \r\n\r\n"));
        let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let problem = &sample[..sample.len() - 2];
        for (bytes, strict_code) in [(input.into_bytes(), 0), (untidy.into_bytes(), 1), (wide, 1)] {
            sandbox.write("a.in", bytes);
            assert_eq!(sandbox.run(&format!("solve {problem} a.in")).out, answer);
            assert_eq!(sandbox.shell(&format!("harness solve {problem} --brute < a.in")).out, answer);
            sandbox.run(&format!("validate {problem} a.in")).exits(0);
            sandbox.run(&format!("validate {problem} a.in --strict")).exits(strict_code);
        }
    }
}

#[test]
fn a_bad_input_gets_its_file_line_and_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "2 1\n1 2\n1 x\n");
    let cause = "line 3: expected a neighbour of room 2, an integer from 1 to 2, found `x`";
    sandbox.run("solve maze a.in").exits(2).complains(&format!("a.in: {cause}"));
    sandbox.run("validate maze a.in").exits(1).prints(cause);
    sandbox.run("validate maze missing.in").exits(2).complains("missing.in");
}

#[test]
fn a_mistyped_call_gets_a_suggestion() {
    let rows = [
        ("stress mase", "did you mean `maze`?"),
        ("gen maze --family caterpilar", "did you mean `caterpillar`?"),
        ("stress maze --solutoin a", "--solution"),
        ("strses maze", "stress"),
        ("gen maze --size tinny", "tiny"),
        ("stress maze --checker flaots", "did you mean `floats`?"),
        ("gen maze --subtask 5", "from 1 to 4"),
        ("gen maze --subtask 1 --family star", "no inputs in subtask 1"),
        ("stress maze --shard 0/2", "from 1 to N"),
        ("stress maze --time-limit nan", "above 0"),
        ("stress maze --duration 1e30", "at most 10000000 seconds"),
        ("stress maze --solution 'cat | cat'", "needs a shell"),
        ("stress", "name a problem"),
    ];
    for (arguments, words) in rows {
        Sandbox::new().run(arguments).exits(2).complains(words);
    }
}

#[test]
fn every_command_has_an_example() {
    for command in
        ["list", "solve", "gen", "validate", "stress", "replay", "bisect", "testset", "judge", "infer", "new"]
    {
        Sandbox::new().run(&format!("{command} --help")).exits(0).prints(&format!("  harness {command}"));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let ran = Sandbox::new().shell("{ harness gen procesor --size max; echo $? >&2; } | head -n 1");
    assert_eq!((&ran.out[..], &ran.err[..]), ("100000 100000\n", "0\n"));
}

#[test]
fn colour_is_only_ours_and_only_when_wanted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "printf '\\033]0;title\\007\\033[2J\\r'");
    let stress = "harness stress dogs --solution 'sh a.sh' --budget 0";
    let coloured = sandbox.shell(&format!("CLICOLOR_FORCE=1 {stress}"));
    coloured.exits(1).prints("\x1b[31m").prints("\\x1b]0;title\\x07\\x1b[2J");
    assert!(!coloured.out.contains("\x1b]") && !coloured.out.contains("\x1b[2J"));
    assert!(!sandbox.shell(&format!("NO_COLOR=1 CLICOLOR_FORCE=1 {stress}")).out.contains('\x1b'));
}

#[test]
fn a_wrong_answer_says_how_it_is_wrong() {
    let rows = [
        ("1\\n2", "the line breaks before it differ"),
        ("1", "ends too early"),
        ("1 2 3", "extra token 3"),
        ("1 \\377", "bytes that are not text"),
        ("", "the output is empty"),
    ];
    for (output, words) in rows {
        let sandbox = Sandbox::new();
        sandbox.write("t/1.in", "").write("t/1.out", "1 2\n").write("a.sh", format!("printf '{output}'"));
        sandbox.run("judge --tests t --solution 'sh a.sh'").exits(1).prints(words);
    }
}

#[test]
fn the_help_of_stress_has_the_flags_of_daily_use_on_its_first_screen() {
    let help = Sandbox::new().run("stress --help").out;
    let first_screen = Vec::from_iter(help.lines().take(24)).join("\n");
    for flag in
        ["--statement", "--input", "--brute", "--gen", "--checker", "--time-limit", "--std", "--watch", "--verbose"]
    {
        assert!(first_screen.contains(&format!("{flag} ")), "{flag}\n{help}");
    }
    assert!(!first_screen.contains("--shard") && help.contains("--shard"));
}
