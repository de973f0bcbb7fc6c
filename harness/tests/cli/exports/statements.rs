//! Statements go into every export as they are, and nothing secret does.

use super::*;

const TEX: &str = "\\problemname{Echo}\r\n\\includegraphics{pics/a} \\input{more}\r\n% \\lstinputlisting{a.py}\r\n";

fn problem(statement: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let settings = "version = 1\nname = 'Echo'\ninput = 'Secret: 1..99'\nsolution = 'a.py'\n[[subtasks]]\npoints = 1\n\
        require = 'Secret < 9'\n[[subtasks]]\npoints = 1\nincludes = [1]\n[[tests]]\nsize = 'max'\n[[tests]]\nsubtask = 1\nsize = 'min'";
    sandbox.write("p/problem.toml", format!("statement = {statement}\n{settings}")).write("p/a.py", "print(input())");
    sandbox
}

#[test]
fn a_statement_goes_into_every_format_untouched_with_the_files_that_it_shows() {
    needs_linux!();
    needs!("python3", "cc");
    let sandbox = problem("'text/s.tex'");
    sandbox
        .write("p/text/s.tex", TEX)
        .write("p/text/more.tex", "\\illustration{0.3}{b.jpg}{}")
        .write("p/text/a.py", "");
    sandbox.write("p/text/pics/a.png", b"\xff\r\n").write("p/text/b.jpg", "").write("p/text/solution.png", "");
    let usual = "statement/statement.tex";
    for (format, path) in
        [("plain", usual), ("dmoj", usual), ("cms", usual), ("kattis", "problem_statement/problem.en.tex")]
    {
        sandbox.run(&format!("testset p --out {format} --format {format}")).exits(0);
        let (folder, name) = path.split_once('/').unwrap();
        assert_eq!(sandbox.read(&format!("{format}/{path}")), TEX);
        let mut expected = ["b.jpg", "more.tex", "pics", name];
        expected.sort_unstable();
        assert_eq!(sandbox.list(&format!("{format}/{folder}")), expected);
        sandbox.shell(&format!("cmp p/text/pics/a.png {format}/{folder}/pics/a.png")).exits(0);
    }
    sandbox.run("testset kattis --out again --format dmoj").exits(0);
    assert_eq!((sandbox.read(&format!("again/{usual}")), sandbox.list("again/statement/pics").len()), (TEX.into(), 1));
    sandbox
        .write("p/text/s.tex", "\\includegraphics{../c.png}")
        .run("testset p --out plain --check")
        .exits(1)
        .complains("`../c.png`");
}

#[test]
fn markdown_also_becomes_tex_for_the_legacy_version() {
    needs_linux!();
    needs!("python3");
    let sandbox = problem("['s.md', 's.sv.pdf']");
    sandbox.write("p/s.md", "Print **it**. ![](a.png)").write("p/a.png", "").write("p/s.sv.pdf", "%PDF-");
    sandbox.run("testset p --out set --format kattis").exits(0);
    assert_eq!(sandbox.list("set/problem_statement"), ["a.png", "problem.en.md", "problem.en.tex", "problem.sv.pdf"]);
    assert!(sandbox.read("set/problem_statement/problem.en.tex").contains("\\textbf{it}"));
    problem("'gone.md'").run("list p").exits(2).complains("there is no file `gone.md`");
}

#[test]
fn contestants_never_see_the_description() {
    needs_linux!();
    needs!("python3");
    let sandbox = problem("'Print it, as in a.pdf'");
    sandbox.run("testset p --out set --format kattis").exits(0).complains("name a file as `statement`");
    let statement = sandbox.read("set/problem_statement/problem.en.tex");
    assert!(statement.contains("Print it, as in a.pdf") && !statement.contains("Secret"), "{statement}");
}
