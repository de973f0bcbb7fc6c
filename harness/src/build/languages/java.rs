//! Builds Java, whatever the file and its classes are called.

use super::{Joining, Language};
use crate::build::artifact::{Debugger, Executable, VirtualMachine};
use crate::build::cache::{self, Key};
use crate::build::checks::{exact_java, shifts};
use crate::build::compiler::{self, DoesNotCompile, find_tool};
use crate::build::grammar::{Grammar, Integers, Switch};
use crate::build::recipe::Recipe;
use crate::build::servers::SharedResident;
use crate::build::{choices, tracers};
use crate::task::{Additions, Limits, MIB, Tracing};
use anyhow::{Context, Result, ensure};
use generators::Runtime;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The young generation gets an eighth of the heap, not a third, so that one array can have most of the limit.
const OPTIONS: &str = "-XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -DONLINE_JUDGE=true -Duser.language=en \
    -Duser.country=US -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8";
/// A search waits for its copies, and wants to hear of every change that does not compile.
const FOR_COPIES: [&str; 5] = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xss64m", "-Xmaxerrs", "10000"];
const JVM_START: Duration = Duration::from_millis(100);
/// Most of a short run is interpreted.
const STEP_COST: Duration = Duration::from_nanos(40);
/// The JVM refuses a smaller heap, and a larger stack.
const LEAST_HEAP_MIB: u64 = 8;
const MOST_STACK_MIB: u64 = 1024;

const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_java::LANGUAGE.into(),
    math_prefix: Some("Math."),
    real_type: Some("double"),
    checks_flow: true,
    compares_references: true,
    wide_suffix: "L",
    integers: Integers::AsInJava,
    finds_siblings: true,
    reporter: include_str!("../grammar/HarnessReach.java"),
    mark: ["{ HarnessReach.reach(LINE); ", " }"],
    switch: Switch {
        in_main: Some("HarnessMutant.choose(WORDS[0]);"),
        ends_loops: true,
        step: Some("HarnessMutant.step();"),
        ..Switch::new(include_str!("../grammar/HarnessMutant.java"), "HarnessMutant.chosen")
    },
    ..Grammar::USUAL
};

pub fn language() -> Language {
    Language {
        build,
        tracings: &[
            Tracing::Counts,
            Tracing::WithLines,
            Tracing::Choices,
            Tracing::Checks,
            Tracing::SelfChecks,
            Tracing::Debug,
        ],
        joining: Joining::MainFirst,
        runtime: Runtime::Jvm,
        grammar: Some(&GRAMMAR),
        ..Language::new("java", "java", "javac", "-encoding UTF-8")
    }
}

pub enum MainClass {
    /// The class of this name lies in the build's folder.
    Named(String),
    InJar(PathBuf),
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Outline {
    package: Option<String>,
    public_class: Option<String>,
    main_class: Option<String>,
}

fn build(Recipe { source, companions, language, tracing, is_rewritten, additions, .. }: Recipe) -> Result<Executable> {
    let text = crate::system::files::read_text(source)?;
    let Outline { package, public_class, main_class } =
        outline(&text, source.file_stem().and_then(|stem| stem.to_str()));
    ensure!(
        words(&text).iter().any(|word| ["main", "extends"].contains(word)),
        DoesNotCompile("it has no method `main`".into())
    );
    let main_class = main_class.or(public_class.clone()).unwrap_or("Main".into());
    // javac insists that a public class is in a file of its name.
    let copy = format!("{}.java", public_class.as_ref().unwrap_or(&main_class));
    let (text, main_class) = match tracing {
        Some(Tracing::Choices) => (choices::java_copy(&text, &main_class), choices::JAVA_CLASS.into()),
        Some(Tracing::Checks) => (shifts::guarded_java(&text).context("it has no shift to check")?, main_class),
        Some(Tracing::SelfChecks) => (exact_java(&text)?, main_class),
        Some(Tracing::Debug) | None => (text, main_class),
        Some(tracing) => (tracers::java_copy(&text, tracing)?, main_class),
    };
    let flags =
        &Vec::from_iter(language.flags.iter().cloned().chain((tracing == Some(Tracing::Debug)).then(|| "-g".into())));
    let key = Key::new("java").tool(&language.compiler)?.words(flags).bytes(text.as_bytes());
    let folder = cache::entry(key.sources(companions)?.environment(&["CLASSPATH"])?.source(source)?, &|folder| {
        std::fs::write(folder.join(&copy), &text)?;
        let mut javac = Command::new(find_tool(&language.compiler)?);
        javac.args(flags).args(["-d", ".", &copy]).current_dir(folder);
        if is_rewritten && language.compiler.ends_with("javac") {
            javac.args(FOR_COPIES);
        }
        for (companion, number) in companions.iter().zip(1..) {
            javac.arg(copy_by_its_class(companion, &folder.join(format!("companion-{number}")))?);
        }
        // Alone first, as on a judge: another problem's `Stack.java` must not take the library's place.
        let alone = compiler::compile(&mut javac).map(|_| Vec::new());
        // Another solution beside a grader must not take this one's place. A copy has only what was laid beside it.
        let lies_alone = is_rewritten && language.sources_beside(source)?.len() == 1 && package.is_none();
        let may_find_more = companions.is_empty() && !lies_alone;
        if !may_find_more || !alone.as_ref().is_err_and(|error| error.is::<DoesNotCompile>()) {
            return alone;
        }
        let packages = package.as_ref().map_or(0, |package| package.split('.').count());
        let source = std::path::absolute(source)?;
        compiler::compile(javac.arg("-sourcepath").arg(source.ancestors().nth(1 + packages).unwrap_or(&source)))?;
        language.sources_beside(&source)
    })?;
    let beside_compiler = find_tool(&language.compiler)?.canonicalize()?.with_file_name("java");
    let java = if beside_compiler.is_file() { beside_compiler } else { find_tool("java")? };
    let class = package.map_or(main_class.clone(), |package| format!("{package}.{main_class}"));
    let debugger = Some(Debugger::Jvm { main_class: class.clone() });
    Ok(Executable { debugger, ..on_the_jvm(java, MainClass::Named(class), folder, additions)? })
}

fn copy_by_its_class(source: &Path, folder: &Path) -> Result<PathBuf> {
    let text = crate::system::files::read_text(source)?;
    let copy = folder.join(format!("{}.java", outline(&text, None).public_class.unwrap_or("Companion".into())));
    std::fs::create_dir(folder)?;
    std::fs::write(&copy, text)?;
    Ok(copy)
}

/// A define becomes a system property.
pub fn on_the_jvm(java: PathBuf, main: MainClass, folder: PathBuf, additions: &Additions) -> Result<Executable> {
    let property =
        |define: &String| if define.contains('=') { format!("-D{define}") } else { format!("-D{define}=true") };
    let options = OPTIONS.split_whitespace().map(String::from).chain(additions.defines.iter().map(property));
    let jvm: Vec<OsString> = [java.clone().into()].into_iter().chain(options.map(Into::into)).collect();
    let (start, for_resident): (Vec<OsString>, Vec<OsString>) = match main {
        MainClass::Named(class) => {
            (vec!["-cp".into(), folder.clone().into(), class.clone().into()], vec![folder.clone().into(), class.into()])
        }
        MainClass::InJar(jar) => (vec!["-jar".into(), jar.clone().into()], vec![jar.into(), "".into()]),
    };
    let shared_resident = SharedResident::of_the_jvm(&java)?;
    let resident = shared_resident.as_ref().map(SharedResident::java_words).transpose()?;
    Ok(Executable {
        resident: resident.map(|resident| [jvm.clone(), resident, for_resident].concat()),
        shared_resident,
        command: [jvm, start].concat(),
        folder: Some(folder),
        run_cost: JVM_START,
        step_cost: STEP_COST,
        line_shift: Some(tracers::LINE_SHIFT),
        // The heap gets the limit; the JVM's own tables and code come on top.
        allowance: Some(|limits| Limits { memory: limits.memory * 9 / 8 + 96 * MIB, ..limits }),
        virtual_machine: Some(VirtualMachine { options: sizes, out_of_memory: "java.lang.OutOfMemoryError" }),
        ..Executable::default()
    })
}

fn sizes(limits: Limits, stack_mib: Option<u64>) -> Vec<OsString> {
    let heap = (limits.memory / MIB).max(LEAST_HEAP_MIB);
    let stack = stack_mib.unwrap_or(heap).clamp(1, MOST_STACK_MIB);
    vec![format!("-Xmx{heap}m").into(), format!("-Xss{stack}m").into()]
}

/// Gives names and single signs, without comments and literals.
fn words(mut source: &str) -> Vec<&str> {
    let in_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let mut words = Vec::new();
    while let Some(first) = source.chars().next() {
        let past =
            |open: usize, close: &str| source[open..].find(close).map_or(source.len(), |at| open + at + close.len());
        let length = match first {
            '/' if source.starts_with("//") => past(2, "\n"),
            '/' if source.starts_with("/*") => past(2, "*/"),
            '"' if source.starts_with("\"\"\"") => past(3, "\"\"\""),
            '"' | '\'' => {
                let mut escaped = false;
                let closes = |c: char| {
                    let closes = c == first && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                source[1..].find(closes).map_or(source.len(), |at| at + 2)
            }
            _ => {
                let length = source.find(|c| !in_name(c)).unwrap_or(source.len()).max(first.len_utf8());
                words.extend((!first.is_whitespace()).then_some(&source[..length]));
                length
            }
        };
        source = &source[length..];
    }
    words
}

fn outline(source: &str, file_stem: Option<&str>) -> Outline {
    let mut outline = Outline::default();
    let mut depth = 0;
    let mut is_public = false;
    let mut class = None;
    let mut with_main: Vec<String> = Vec::new();
    for pair in words(source).windows(2) {
        match (depth, pair[0]) {
            (_, "{") => (depth, is_public) = (depth + 1, false),
            (_, "}") => depth -= 1,
            (0, "package") => outline.package = Some(pair[1].into()),
            (0, "public") => is_public = true,
            (0, "class" | "interface" | "enum" | "record") => {
                class = Some(pair[1].to_string());
                if is_public {
                    outline.public_class = class.clone();
                }
            }
            (1, "void") if pair[1] == "main" => with_main.extend(class.clone()),
            _ => {}
        }
    }
    let usual = [outline.public_class.as_deref(), Some("Main"), file_stem, Some("Solution")];
    let chosen = usual.into_iter().flatten().find(|name| with_main.iter().any(|class| class == name));
    Outline { main_class: chosen.map(String::from).or(with_main.into_iter().next()), ..outline }
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_literals_do_not_mislead() {
        let source = r#"package a.b; // public class No {
            class Helper { char c = '{'; String s = "\" } void main"; }
            /* class Gone */ public final class Sol { static class In {} public static void main(String[] a) {} }"#;
        let named = |name: &str| Some(name.to_string());
        let expected = super::Outline { package: named("a.b"), public_class: named("Sol"), main_class: named("Sol") };
        assert_eq!(super::outline(source, None), expected);
    }
}
