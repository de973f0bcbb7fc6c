//! Problems from Competitive Companion, over real HTTP.

use crate::sandbox::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

const JSON: &str = "Content-Type: application/json";

struct Listener {
    child: Child,
    address: String,
}

impl Listener {
    fn start(sandbox: &Sandbox, flags: &str) -> Listener {
        let mut child = sandbox.command(&format!("listen --port 0 {flags}")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.strip_prefix("listening on ").unwrap().split(';').next().unwrap().to_string();
        assert!(address.starts_with("127.0.0.1:"));
        Listener { child, address }
    }

    fn status_of(&self, request: &str) -> u16 {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, headers: &str, body: &str) -> u16 {
        self.status_of(&format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    fn send(&self, problem: &Value) -> u16 {
        self.post(&format!("Host: localhost:1\r\nOrigin: moz-extension://1\r\n{JSON}"), &problem.to_string())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn problem(name: &str) -> Value {
    json!({"name": name, "url": "https://judge.example/1", "timeLimit": 1500, "memoryLimit": 99, "tests": [{"input": "1\n", "output": "1\n"}, {"input": "2", "output": "2"}], "input": {"type": "stdin"}, "batch": {"id": "x", "size": 2}})
}

#[test]
fn a_contest_becomes_folders_whose_samples_limits_and_files_are_used() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let mut listener = Listener::start(&sandbox, "--once");
    let _idle = TcpStream::connect(&listener.address).unwrap();
    let mut with_files = problem("B. Cows");
    with_files["input"] = json!({"type": "file", "fileName": "cows.in"});
    with_files["output"] = json!({"type": "file", "fileName": "cows.out"});
    assert_eq!([listener.send(&problem("A. Echo")), listener.send(&with_files)], [200, 200]);
    assert!(listener.child.wait().unwrap().success());

    sandbox.write("a.py", "print(input())").run("test a.py").exits(0).prints("a-echo/samples/2.in");
    sandbox.run("stress a.py cat --input 'N: 1..9' --cases 5").exits(0).prints("s of 1.5").prints("MiB of 99");
    sandbox
        .run("stress a.py 'echo 1' --input 'N: 1..1' --cases 5")
        .exits(3)
        .prints("`echo 1` fails the sample samples/2.in");
    sandbox.write("b.py", "print(1)").run("test b.py").exits(1).prints("did not write `cows.out`");
    sandbox.write("b.py", "open('cows.out', 'w').write(open('cows.in').read())").run("test b.py").exits(0);
    assert_eq!(sandbox.run("run b.py b-cows/samples/2.in").exits(0).out, "2\n");
}

#[test]
fn a_problem_whose_output_is_uploaded_takes_the_standard_streams() {
    let sandbox = Sandbox::new();
    let (listener, mut sent) = (Listener::start(&sandbox, ""), problem("Cup"));
    sent["input"] = json!({"type": "regex", "pattern": "cup_.*input[.]txt"});
    sent["output"] = json!({"type": "file", "fileName": "cup_output.txt"});
    assert_eq!(listener.send(&sent), 200);
    sandbox.run("judge cup --solution cat").exits(0);
    sandbox.run("judge cup --solution 'tee mine.txt' --output-file mine.txt").exits(0);
}

#[test]
fn only_a_small_post_from_an_extension_is_taken() {
    let sandbox = Sandbox::new();
    let (listener, before, body) = (Listener::start(&sandbox, ""), sandbox.list(""), problem("A").to_string());
    for header in
        ["Origin: https://page.example", "Origin: null", "Origin: http://localhost:8000", "Host: page.example:80"]
    {
        assert_eq!(listener.post(&format!("{header}\r\n{JSON}"), &body), 403, "{header}");
    }
    assert_eq!(listener.post("Content-Type: text/plain", &body), 415);
    assert_eq!(listener.post(JSON, &" ".repeat(5 << 20)), 413);
    assert_eq!(listener.status_of(&format!("POST / HTTP/1.1\r\n{JSON}\r\nContent-Length: 99999999999\r\n\r\n")), 413);
    assert_eq!(listener.post(&"X: y\r\n".repeat(9000), ""), 400);
    assert_eq!(
        [listener.post(JSON, "{"), listener.post(JSON, "{}"), listener.status_of("GET / HTTP/1.1\r\n\r\n")],
        [400, 400, 405]
    );
    let mut escaping = problem("A");
    escaping["output"] = json!({"type": "file", "fileName": "../x"});
    assert_eq!(listener.send(&escaping), 400);
    assert_eq!(sandbox.list(""), before);
    assert_eq!(listener.post(JSON, &body), 200);
}

#[test]
fn names_stay_text_inside_their_folder_and_nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    let listener = Listener::start(&sandbox, "");
    sandbox.write("a/mine", "mine");
    let mut interactive = problem("Guess");
    interactive["tests"][1]["output"] = "\n".into();
    interactive["interactive"] = true.into();
    for sent in [problem("../../a"), problem(".."), problem("\"\nsolution = 'x'"), interactive] {
        assert_eq!(listener.send(&sent), 200);
    }
    sandbox.write("a-2/samples/1.ans", "edited");
    assert_eq!(listener.send(&problem("../../a")), 200);
    assert_eq!(sandbox.list(""), ["a", "a-2", "examples", "guess", "problem", "solution-x", "tmp"]);
    assert_eq!((sandbox.list("a"), sandbox.read("a-2/samples/1.ans")), (vec!["mine".into()], "edited".into()));
    assert_eq!(sandbox.read("guess/samples/2.ans"), "\n");
    sandbox.run("judge solution-x --solution cat").exits(0);
    sandbox.run("judge guess --solution cat").exits(2).complains("interactive");
}

#[test]
fn the_config_file_says_where_a_problem_goes_and_what_its_source_starts_as() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let template = "print(input() * 2)  # {letter}\r\n";
    let config = "[listen]\ntemplate = 'start.py'\nfolder = '{judge}/{contest}/{letter}/'\nsource = '{letter}.py'";
    sandbox.write("config/harness/start.py", template).write("config/harness/config.toml", config);
    let listener = Listener::start(&sandbox, "");
    let send = |name: &str, group: &str| {
        let mut problem = problem(name);
        problem["group"] = group.into();
        assert_eq!(listener.send(&problem), 200);
    };
    send("A. Twice", "Judge - Round 1");
    send("A - Once", "Judge - Round 2");
    send("A Tale", "../.. - /{letter}");
    assert_eq!(sandbox.read("judge/round-1/a/a.py"), template);
    assert_eq!(sandbox.list("judge/letter/a-tale"), ["a-tale.py", "problem.toml", "samples"]);
    sandbox.run("test judge/round-1/a/a.py").exits(1).prints("expected 1, got 11");
    sandbox.run("stress judge/round-1/a/a.py cat --input 'N: 1..9' --cases 9").exits(1).prints("corpus/a-twice/");
    sandbox.run("replay judge/round-2/a/a.py cat").exits(2).complains("corpus/a-once");

    sandbox.write("judge/round-1/a/a.py", "my work");
    send("A. Twice", "Judge - Round 1");
    assert_eq!(sandbox.read("judge/round-1/a/a.py"), "my work");
    sandbox.write("other.cpp", "int main() {}");
    assert_eq!(Listener::start(&sandbox, "--template other.cpp").send(&problem("B2. Sum")), 200);
    assert_eq!(sandbox.read("judge/practice/b2/b2.cpp"), "int main() {}");
}

#[test]
fn a_mistake_in_those_settings_shows_before_anything_is_sent() {
    let rows = [
        ("template = 'none.cpp'", "none.cpp"),
        ("folder = '{round}/{letter}'", "{contest}"),
        ("folder = '{contest}'", "each problem gets its own"),
        ("source = '../a.cpp'", "without a folder"),
        ("foldr = '{letter}'", "did you mean `folder`"),
    ];
    for (line, words) in rows {
        Sandbox::new()
            .write("c.toml", format!("[listen]\n{line}"))
            .run("listen --port 0 --config c.toml")
            .exits(2)
            .complains(words);
    }
}
