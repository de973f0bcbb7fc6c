//! What earlier releases stored still opens, and their calls still work. `scripts/pin-release.py` recorded each
//! folder of `tests/released` with that release's binary; none of them is ever edited.

use crate::sandbox::*;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Measurements, words for people, and what depends on the order of a search. Only their types are promised.
const FREE_FIELDS: [&str; 17] = [
    "seconds",
    "cpu_seconds",
    "memory_mib",
    "message",
    "first_wrong",
    "origin",
    "repeat",
    "description",
    "runs",
    "tokens_before",
    "samples",
    "sizes",
    "counts_below_seen",
    "as_generated",
    "slowest",
    "doubts",
    "layers",
];

/// The changelog lists these as gone.
const REMOVED_FIELDS: [&str; 1] = ["within_counts_seen"];

fn releases() -> Vec<PathBuf> {
    let folders = std::fs::read_dir(Path::new(CRATE).join("tests/released")).unwrap();
    folders.map(|folder| folder.unwrap().path()).collect()
}

/// A copy of the folder in which the release worked.
fn folder_of(release: &Path) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.program("cp").arg("-R").arg(release.join("work/.")).arg(".").output().unwrap();
    sandbox
}

/// Fields may have been added; none may be gone or have changed.
fn assert_keeps(recorded: &Value, present: &Value, is_free: bool, place: &str) {
    match (recorded, present) {
        (Value::Object(recorded), Value::Object(present)) => {
            // A search that ends in a failure may meet it after any number of cases.
            // The changelog has that its cases are of other sizes and layers now.
            let is_a_search = recorded.contains_key("sizes");
            let has_failure = is_a_search && recorded.get("failure").is_some_and(Value::is_object);
            for (key, value) in recorded.iter().filter(|(key, _)| !REMOVED_FIELDS.contains(&key.as_str())) {
                let place = format!("{place} .{key}");
                let now = present.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                let is_free = is_free
                    || FREE_FIELDS.contains(&key.as_str())
                    || key == "cases" && has_failure
                    || ["compared", "layers"].contains(&key.as_str()) && is_a_search;
                assert_keeps(value, now, is_free, &place);
            }
        }
        (Value::Array(recorded), Value::Array(present)) => {
            assert!(is_free || recorded.len() == present.len(), "{place} has another length");
            for (recorded, present) in recorded.iter().zip(present) {
                assert_keeps(recorded, present, is_free, place);
            }
        }
        _ if is_free => assert_eq!(std::mem::discriminant(recorded), std::mem::discriminant(present), "{place}"),
        _ => assert_eq!(recorded, present, "{place}"),
    }
}

/// The changelog has this: an inferred case that led the first release's report now follows the certain one.
fn led_by_inference(mut json: Value) -> Value {
    if let smaller @ Value::Object(_) = json["failure"]["inference"]["smaller"].clone() {
        ["input", "answer", "tokens"].into_iter().for_each(|key| json["failure"][key] = smaller[key].clone());
    }
    json
}

#[test]
fn released_calls_keep_their_exit_codes_and_json_on_released_files() {
    needs_linux!();
    needs!("awk");
    for release in releases() {
        let calls: Vec<Value> = serde_json::from_slice(&std::fs::read(release.join("calls.json")).unwrap()).unwrap();
        assert!(calls.len() > 40);
        for recorded in calls {
            let call = recorded["call"].as_str().unwrap();
            let ran = folder_of(&release).run(call);
            assert_eq!(ran.code, recorded["code"], "{call}\n{}{}", ran.out, ran.err);
            assert!(!ran.err.contains("had been edited"), "{call}\n{}", ran.err);
            if !recorded["json"].is_null() {
                let present = if release.ends_with("1") { led_by_inference(ran.json()) } else { ran.json() };
                assert_keeps(&recorded["json"], &present, false, call);
            }
        }
    }
}

#[test]
fn a_released_last_call_is_made_again() {
    needs!("awk");
    let release = Path::new(CRATE).join("tests/released/2");
    let sandbox = folder_of(&release);
    sandbox.run("replay dogs").exits(0);
    let stored = release.join("last-call.json");
    sandbox.shell(&format!("cp '{}' \"$XDG_STATE_HOME\"/harness/calls/*.json", stored.display())).exits(0);
    let ran = sandbox.run("stress");
    ran.exits(1)
        .complains("stress sums/wrong.awk sums/brute.awk sums/gen.shl --seed 1 --budget 5 --define LOCAL --fresh");
}

#[test]
fn seeds_keep_their_cases() {
    needs!("awk");
    // Each release has recorded the seeds of the one before it again.
    let mut known = HashSet::new();
    for release in releases() {
        let (sandbox, hashes) = (folder_of(&release), std::fs::read_to_string(release.join("gen.sha256")).unwrap());
        assert!(hashes.lines().count() > 100);
        for (hash, call) in
            hashes.lines().filter(|line| known.insert(line.to_string())).map(|line| line.split_once("  ").unwrap())
        {
            assert_eq!(format!("{:x}", Sha256::digest(&sandbox.run(call).exits(0).out)), hash, "{call}");
        }
    }
}

#[test]
fn a_package_of_an_older_layout_is_held_to_its_own_manifest() {
    needs!("awk");
    let sandbox = folder_of(&Path::new(CRATE).join("tests/released/1"));
    let check = "testset sums --out sets/kattis --check";
    sandbox.run(check).exits(0);
    sandbox.write("sets/kattis/problem.yaml", "edited").run(check).exits(1).prints("differs: problem.yaml");
    sandbox.write("sums/edge.in", "1\n1\n").run(check).exits(1).prints("differs: data/secret/subtask2/2-02-file.in");
}
