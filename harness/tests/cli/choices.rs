//! With a generator alone, the counterexample is something that the generator has printed.

use crate::sandbox::*;

/// The solution fails where `fails` holds of the input's numbers `a`.
fn shrunk(sandbox: &Sandbox, generator: &str, fails: &str) -> Vec<i64> {
    sandbox.write("a.py", format!("import sys\na = list(map(int, sys.stdin.read().split()))\nassert not ({fails})"));
    let ran = sandbox.run(&format!("stress --gen '{generator}' --solution a.py --seed 1 --json"));
    let failure = &ran.exits(1).json()["failure"];
    assert_eq!((&failure["inference"]["basis"], &failure["inferred"]), (&"choices".into(), &false.into()));
    sandbox.found(&ran).split(' ').map(|token| token.parse().unwrap()).collect()
}

const ROUTE: &str = "import random, sys
random.seed(sys.argv[1])
n = random.randint(2, 12)
way = [1] + random.sample(range(2, n), random.randint(0, n - 2)) + [n]
edges = list(zip(way, way[1:]))
edges += [(random.randint(1, n), random.randint(1, n)) for _ in range(random.randint(0, 9))]
random.shuffle(edges)
print(n, len(edges))
for edge in edges: print(*edge)";

#[test]
fn a_route_from_the_first_vertex_to_the_last_stays() {
    needs!("python3");
    for command in ["gen.py", "python3 gen.py"] {
        let found = shrunk(Sandbox::new().write("gen.py", ROUTE), command, "a[1] > 1");
        let edges: Vec<&[i64]> = found[2..].chunks(2).collect();
        assert!(found[..2] == [2, 2] && edges.contains(&&[1, 2][..]), "{found:?}");
    }
}

#[test]
fn an_unseeded_generator_is_shrunk_too() {
    needs!("python3");
    let generator = "from random import Random\nr = Random()\nn = r.randrange(2, 30)\n\
        print(n, *sorted(r.choices(range(1000), k=n - 1)), 1000000)";
    assert_eq!(shrunk(Sandbox::new().write("gen.py", generator), "gen.py", "a[-2] >= 500"), [2, 500, 1_000_000]);
}

#[test]
fn a_loop_that_draws_again_does_not_hold_up_shrinking() {
    needs!("python3");
    let generator = "import random\nrandom.seed(input())\nn, seen = random.randint(1, 20), set()\n\
        while random.random() < 0.5: pass\n\
        while len(seen) < n: seen.add(random.randint(1, 50))\nprint(n, *sorted(seen))";
    assert_eq!(shrunk(Sandbox::new().write("gen.py", generator), "gen.py", "a[0] >= 3"), [3, 1, 2, 3]);
}

#[test]
fn remainders_of_rand_keep_a_bound_that_falls() {
    needs!("gcc", "python3");
    let generator = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int c, char **v) {
          srand(atoi(v[1]));
          int n = rand() % 30 + 1;
          printf("%d\n", n);
          for (int i = 1; i <= n; i++) printf("%d ", rand() % (n - i + 1) + 1);
        }"#;
    assert_eq!(shrunk(Sandbox::new().write("gen.c", generator), "gen.c", "max(a[1:]) >= 3"), [3, 3, 1, 1]);
}

#[test]
fn the_engines_of_cpp_keep_intervals_apart() {
    needs!("g++", "python3");
    let generator = r#"#include <algorithm>
        #include <iostream>
        #include <random>
        int main(int, char **v) {
          std::mt19937 small(atoi(v[1]));
          std::mt19937_64 wide(atoi(v[1]));
          std::vector<std::pair<int, int>> all(std::uniform_int_distribution<int>(1, 20)(small));
          int end = 0;
          for (auto &[from, to] : all) from = end + 1 + small() % 9, end = to = from + wide() % 9;
          std::shuffle(all.begin(), all.end(), small);
          std::cout << all.size() << "\n";
          for (auto [from, to] : all) std::cout << from << " " << to << "\n";
        }"#;
    let found = shrunk(Sandbox::new().write("gen.cpp", generator), "gen.cpp", "a[1::2] != sorted(a[1::2])");
    assert_eq!(found, [2, 2, 2, 1, 1]);
}

#[test]
fn the_draws_of_testlib_are_reached() {
    needs!("g++", "python3");
    let header = "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n\
        struct random_t {\n unsigned long long state = 0;\n\
          long long bits() { return (state = state * 6364136223846793005 + 11) >> 20; }\n\
          int next(int n) { return bits() % n; }\n\
          long long next(long long n)\n{ return bits() % n; }\n\
          double next() { return bits() % 1024 / 1024.0; }\n\
        } rnd;\n#endif\n";
    let generator = r#"#include "testlib.h"
        #include <iostream>
        int main(int, char **v) {
          rnd.state = atoi(v[1]);
          for (int rows = 1 + rnd.next(40); rows--;) std::cout << 7 * rnd.next(1000000000000LL) << "\n";
        }"#;
    let sandbox = Sandbox::new();
    sandbox.write("testlib.h", header).write("gen.cpp", generator);
    assert_eq!(shrunk(&sandbox, "gen.cpp", "max(a) > 100"), [105]);
}

#[test]
fn the_random_of_java_is_reached() {
    needs!("javac", "python3");
    let generator = "import java.util.*;\npublic class Gen { public static void main(String[] words) {\n\
        Random random = new Random(Long.parseLong(words[0]));\n\
        int n = 1 + random.nextInt(20);\n\
        List<Integer> all = new ArrayList<>();\n\
        for (int i = 1; i <= n; i++) all.add(i * i);\n\
        Collections.shuffle(all, random);\n\
        for (int square : all) System.out.println(square); } }";
    assert_eq!(shrunk(Sandbox::new().write("Gen.java", generator), "Gen.java", "a != sorted(a)"), [4, 1]);
}

#[test]
fn where_nothing_can_be_traced_the_smallest_output_leads() {
    let sandbox = Sandbox::new();
    sandbox.write("gen.sh", "n=$(($1 % 9 + 3)); echo $n; seq -s ' ' $n");
    let ran = sandbox.run("stress --gen 'sh gen.sh' --solution false --seed 2 --json");
    assert_eq!((&*sandbox.found(&ran), &ran.json()["failure"]["inference"]["basis"]), ("3 1 2 3", &"seeds".into()));
}

/// Up to eight values that differ only by luck. The brute prints how many there are.
fn with_lucky_values() -> Sandbox {
    let sandbox = Sandbox::new();
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 8)\nprint(n)\n\
        print(*[random.randint(1, 10**18) for _ in range(n)])";
    sandbox.write("gen.py", generator).write("brute.py", "print(input())");
    sandbox
}

#[test]
fn a_failure_that_needs_a_tie_which_the_generator_never_draws_blames_nobody() {
    needs!("python3");
    let sandbox = with_lucky_values();
    sandbox.write("a.py", "input()\nprint(len(set(input().split())))");
    let stress = "stress a.py brute.py gen.py --seed 1 --cases 2000";
    sandbox
        .run(stress)
        .exits(3)
        .prints("possibly invalid: it breaks a rule")
        .prints("line 2")
        .prints("input\n  2\n  1 1\n");
    sandbox.run("replay").exits(3).prints("possibly invalid").prints("line 2");
    sandbox.run(&format!("{stress} --validator true")).exits(1);
}

#[test]
fn shrinking_keeps_values_apart_that_the_generator_always_keeps_apart() {
    needs!("python3");
    let sandbox = with_lucky_values();
    let ran = sandbox.write("a.py", "print(min(int(input()), 2))").run("stress a.py brute.py gen.py --seed 1");
    ran.exits(1).prints("input\n  3\n").prints("a simpler input fails too, but it breaks a rule");
    let mut values: Vec<&str> = ran.out.lines().nth(4).unwrap().split_whitespace().collect();
    values.sort();
    assert_eq!(values, ["1", "2", "3"], "{}", ran.out);
}
