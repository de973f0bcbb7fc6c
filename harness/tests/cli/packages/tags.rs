//! What a Polygon package says of each of its solutions.

use super::*;

#[test]
fn an_extra_tag_says_what_a_group_must_get() {
    needs!("python3");
    let rows = [
        ("wrong-answer", "all", "accepted", 1, "it must not get WA, and did on tests/04"),
        ("wrong-answer", "small", "wrong-answer", 1, "it must get WA on the group small"),
        ("accepted", "all", "wrong-answer", 0, "capped.py gets what it declares"),
    ];
    for (tag, group, extra, exit, words) in rows {
        let sandbox = polygon();
        let tags = format!(r#"tag="{tag}"><extra-tags><extra-tag group="{group}" tag="{extra}"/></extra-tags>"#);
        edit(&sandbox, "p/problem.xml", r#"tag="wrong-answer">"#, &tags);
        sandbox.run("judge p").exits(exit).prints(words);
    }
}

#[test]
fn a_sources_type_gives_its_language() {
    needs!("python3");
    let sandbox = polygon();
    edit(&sandbox, "p/problem.xml", "right.py\"", "right.txt\" type=\"python.3\"");
    edit(&sandbox, "p/problem.xml", "capped.py\"", "capped.py\" type=\"python.2\"");
    let ran = sandbox.write("p/solutions/right.txt", ECHO).run("judge p --json");
    assert_eq!(scores(ran.exits(3).prints("capped.py is in Python 2")), [100.0]);
}

#[test]
fn a_sources_type_gives_its_standard() {
    needs!("python3");
    needs!("g++");
    let sandbox = polygon();
    edit(&sandbox, "p/problem.xml", "right.py\"", "right.cpp\" type=\"cpp.g++14\"");
    let code = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); return __cplusplus != 201402; }";
    sandbox.write("p/solutions/right.cpp", code).run("judge p").exits(0);
}
