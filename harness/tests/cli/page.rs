//! `--report`, as a browser sees it.

use crate::sandbox::*;

const HOSTILE: &str = "<script>document.title='run'</script><img/src=x>";

/// The document after Chromium has loaded it.
fn loaded(sandbox: &Sandbox, page: &str) -> String {
    let mut chromium = sandbox.program("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args(["--disable-component-update", "--disable-sync", "--dump-dom"]);
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", sandbox.path("profile").display()));
    String::from_utf8(chromium.arg(format!("file://{}", sandbox.path(page).display())).output().unwrap().stdout)
        .unwrap()
}

#[test]
fn a_failure_page_has_its_picture_diff_and_steps_and_output_stays_text() {
    needs!("chromium");
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", format!("read n; [ $n -lt 3 ] && echo 1 || echo \"{HOSTILE}\"; echo \"{HOSTILE}\" >&2"));
    sandbox.run("stress --input 'N: 1..99; tree(N), W: 5..9' --brute 'echo 1' --solution 'sh a.sh' --size small --seed 1 --report r.html").exits(1);
    let page = loaded(&sandbox, "r.html");
    assert_eq!((page.matches("<circle").count(), page.matches("class=\"edge\"").count()), (3, 2), "{page}");
    assert!(page.contains("<title>WA") && page.contains("class=\"expected\"") && page.contains("Steps of minimizing"));
    assert!(page.contains("&lt;script&gt;") && !["<script", "<img", "<link"].iter().any(|tag| page.contains(tag)));
}

#[test]
fn the_judge_page_has_a_cell_for_each_run() {
    needs!("chromium");
    let sandbox = Sandbox::new();
    sandbox.write("t/<b>1.in", "1").write("t/<b>1.out", "1").write("t/2.in", "2").write("t/2.out", "2");
    sandbox.run("judge --tests t --solution cat 'echo 1' --report r.html").exits(1);
    let page = loaded(&sandbox, "r.html");
    assert_eq!((page.matches("class=\"bar\"").count(), page.matches(">WA<").count()), (8, 2), "{page}");
    assert!(page.contains("50 / 100") && !page.contains("<b>"));
}
