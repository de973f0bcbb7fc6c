//! BAPCtools's `generators.yaml`, which says how to make the test data.

use super::examples;
use super::numbering::{Counter, counts, entries, is_a_group, suffix};
use super::tree::{Case, DataGroup, GROUP_FILES, MOST_DEPTH, TEST_FOLDERS, inheriting};
use crate::build::keep_files;
use crate::load::package::root::{Root, split_command};
use crate::load::package::yaml::{self, Settings, one_or_more};
use crate::load::spec::ProblemSpec;
use crate::system::files::{self, last_part};
use crate::system::order::SharedSort;
use crate::task::{Content, PackagedInput, PackagedTest, Program, Role};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha512};
use std::path::Path;

const FILE_NAME: &str = "generators/generators.yaml";
const CASE_KEYS: &str = "generate copy in ans yaml count random_salt solution retries match type out interaction hint desc \
    in.statement ans.statement in.download ans.download visualizer";
const MOST_CASES: usize = 100_000;
const MOST_RETRIES: f64 = 1e6;

struct GeneratorsReader<'a> {
    root: &'a Root,
    /// These generators are made of several files, and go by name.
    bundles: Settings,
    spec: &'a mut ProblemSpec,
    /// An `include` may name these: each case and group so far.
    known: Vec<(String, Vec<Case>)>,
    cases: usize,
    counter: Counter,
}

/// Holds what a group hands down to its groups and cases.
#[derive(Clone, Default)]
struct Inherited {
    salt: String,
    /// `None` stands for the problem's trusted solution.
    solution: Option<Program>,
    retries: u32,
}

/// Also gives the problem the generators that take a seed, and the solution that is named.
pub fn read(root: &Root, spec: &mut ProblemSpec) -> Result<Option<DataGroup>> {
    if root.find(FILE_NAME)?.is_none() {
        spec.suite.gaps.extend(
            root.find("generators")?.map(|_| format!("its generators are not used, since it has no {FILE_NAME}")),
        );
        return Ok(None);
    }
    // Constants are filled into commands and settings, but not into the tests that are written out. One that
    // stands without quotes makes no YAML until it is filled in.
    let mut settings = yaml::parse(&root.plain_text(FILE_NAME)?).or_else(|_| yaml::read(root, FILE_NAME))?;
    let mut read = || {
        spec.trusted = solution(root, &settings)?;
        settings.remove("solution");
        let bundles = yaml::map(yaml::get(&settings, "generators"))?;
        let counter = Counter::of_cases(yaml::get(&settings, "data"))?;
        let mut reader = GeneratorsReader { root, bundles, spec, known: Vec::new(), cases: 0, counter };
        reader.group("", &settings, &Inherited::default())
    };
    read().map(Some).context(FILE_NAME)
}

fn solution(root: &Root, given: &Settings) -> Result<Option<Program>> {
    let name = yaml::text(yaml::get(given, "solution")).filter(|name| !name.is_empty());
    name.map(|name| root.program(Role::Trusted, name.trim_start_matches('/'))).transpose()
}

/// Works a seed out as BAPCtools does, so that the tests are its tests.
fn seed(salt: &str, count: i64, command: &str) -> u32 {
    let which = if count == 1 { String::new() } else { format!(":{}", count.wrapping_sub(1)) };
    let hash = Sha512::digest(format!("{salt}{which}{}", command.trim()));
    u32::from_be_bytes(*hash.last_chunk().expect("a hash has 64 bytes")) % (1 << 31)
}

/// Puts `{seed}` in place of `{seed:7}`.
fn with_plain_seed(command: &str) -> String {
    let parts = command.split_once("{seed").and_then(|(before, rest)| Some((before, rest.split_once('}')?.1)));
    parts.map_or(command.into(), |(before, after)| format!("{before}{{seed}}{after}"))
}

/// Gives the path of one of the files that a case copies.
fn copied(given: &Settings, ending: &str) -> Option<String> {
    let base = yaml::text(yaml::get(given, "copy"))?;
    Some(base.strip_prefix('/').map_or(format!("generators/{base}.{ending}"), |base| format!("{base}.{ending}")))
}

impl GeneratorsReader<'_> {
    fn inherited(&self, given: &Settings, above: &Inherited) -> Result<Inherited> {
        let retries = yaml::number(given, "retries")?.map(|retries| retries.min(MOST_RETRIES) as u32);
        Ok(Inherited {
            salt: yaml::text(yaml::get(given, "random_salt")).unwrap_or(above.salt.clone()),
            solution: solution(self.root, given)?.or(above.solution.clone()),
            retries: retries.unwrap_or(above.retries).max(1),
        })
    }

    fn group(&mut self, name: &str, given: &Settings, above: &Inherited) -> Result<DataGroup> {
        ensure!(name.split('/').count() <= MOST_DEPTH, "{name} lies over {MOST_DEPTH} folders deep");
        let inherited = &self.inherited(given, above)?;
        let [older, newer] = GROUP_FILES.map(|key| yaml::map(&self.with_constants(yaml::get(given, key))));
        let mut group = DataGroup { name: name.into(), settings: inheriting(&newer?, &older?), ..DataGroup::default() };
        let is_top = name.is_empty();
        let data = yaml::get(given, "data");
        let is_numbered = data.is_array() && !is_top;
        let mut entries = entries(data)?;
        // Their order gives the numbers, and says what can be included.
        let rank = |key: &str| TEST_FOLDERS.into_iter().chain(examples::folders()).position(|known| known == key);
        if is_top {
            entries.order_by_key(|(key, _)| rank(key));
        }
        let mut groups = Counter::up_to(entries.iter().filter(|(_, entry)| is_a_group(entry)).count());
        for (key, entry) in entries {
            if is_top && rank(&key).is_none() {
                self.spec.suite.gaps.push(format!("data/{key} is not used"));
                continue;
            }
            let cases = if is_top || is_a_group(&entry) {
                let own_name = if is_numbered { groups.name(&key) } else { key.clone() };
                let path = if is_top { own_name } else { format!("{name}/{own_name}") };
                let inner = self.group(&path, &yaml::map(&entry)?, inherited)?;
                let cases = inner.all_groups().into_iter().flat_map(|group| group.cases.clone()).collect();
                group.groups.push(inner);
                cases
            } else {
                let cases = self.cases(name, &key, is_numbered, &entry, inherited);
                let cases = cases.with_context(|| format!("{name}/{key}"))?;
                group.cases.extend(cases.clone());
                cases
            };
            self.known.push((key, cases));
        }
        for included in one_or_more(yaml::get(given, "include")) {
            self.include(&included, &mut group)?;
        }
        Ok(group)
    }

    /// A case takes its own settings along, and not those of its group.
    fn include(&mut self, key: &str, into: &mut DataGroup) -> Result<()> {
        let found = self.known.iter().find(|(known, _)| known == key).map(|(_, cases)| cases.clone());
        let cases = found.with_context(|| format!("{} includes `{key}`, which does not come before it", into.name))?;
        self.count(cases.len())?;
        for mut case in cases {
            case.test.name = format!("{}/{}", into.name, last_part(&case.test.name));
            let namesake = into.cases.iter().find(|own| own.test.name == case.test.name);
            match namesake {
                None => into.cases.push(case),
                Some(namesake) => ensure!(
                    namesake.listed_as == case.listed_as,
                    "two different cases would be called {}",
                    case.test.name
                ),
            }
        }
        Ok(())
    }

    fn count(&mut self, more: usize) -> Result<()> {
        self.cases += more;
        ensure!(self.cases <= MOST_CASES, "it has over {MOST_CASES} cases");
        Ok(())
    }

    fn cases(
        &mut self,
        folder: &str,
        key: &str,
        is_numbered: bool,
        entry: &Value,
        above: &Inherited,
    ) -> Result<Vec<Case>> {
        let given = &match entry.as_str().map(|command| (command, command.strip_suffix(".in"))) {
            Some((_, Some(base))) => Settings::from_iter([("copy".into(), base.into())]),
            Some((command, None)) => Settings::from_iter([("generate".into(), command.into())]),
            None => yaml::map(entry)?,
        };
        self.spec.suite.gaps.extend(yaml::unknown_keys(given, CASE_KEYS, FILE_NAME));
        let inherited = self.inherited(given, above)?;
        let (input, answer) = (self.stored(given, "in")?, self.stored(given, "ans")?);
        let output = self.stored(given, "out")?;
        let settings = self.settings(given)?;
        let counts = counts(entry)?;
        self.count(counts.len())?;
        let mut cases = Vec::new();
        for &count in &counts {
            let own_name = if is_numbered { self.counter.name(key) } else { key.into() };
            let suffix = if entry["count"].is_null() { String::new() } else { suffix(count, &counts) };
            let name = format!("{folder}/{own_name}{suffix}");
            let input = match (&input, yaml::text(yaml::get(given, "generate"))) {
                (Some(content), _) => PackagedInput::Stored(content.clone()),
                (None, Some(command)) => self.generated(&command, count, &inherited)?,
                // A sample that is only shown.
                (None, None) if folder.starts_with("sample") => continue,
                (None, None) => PackagedInput::Missing(format!("{FILE_NAME} gives it no input")),
            };
            let listed_as = Some(name.clone());
            let test =
                PackagedTest { answerer: inherited.solution.clone(), ..PackagedTest::new(name, input, answer.clone()) };
            cases.push(Case { test, settings: settings.clone(), output: output.clone(), listed_as });
        }
        Ok(cases)
    }

    /// Gives one of a case's files, as it is written out or else copied.
    fn stored(&self, given: &Settings, ending: &str) -> Result<Option<Content>> {
        if let Some(mut literal) = yaml::text(yaml::get(given, ending)) {
            literal.extend((!literal.is_empty() && !literal.ends_with('\n')).then_some('\n'));
            return Ok(Some(literal.into_bytes().into()));
        }
        copied(given, ending).map_or(Ok(None), |name| self.root.content(&name))
    }

    fn settings(&self, given: &Settings) -> Result<Settings> {
        match (yaml::get(given, "yaml"), copied(given, "yaml")) {
            (Value::Null, Some(name)) => yaml::read(self.root, &name),
            (Value::String(text), _) => yaml::parse(&self.root.with_constants(text.clone())),
            (written, _) => yaml::map(&self.with_constants(written)),
        }
    }

    fn with_constants(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.root.with_constants(text.clone()).into(),
            Value::Array(items) => items.iter().map(|item| self.with_constants(item)).collect(),
            Value::Object(keys) => keys.iter().map(|(key, inner)| (key.clone(), self.with_constants(inner))).collect(),
            _ => value.clone(),
        }
    }

    fn generated(&mut self, command: &str, count: i64, inherited: &Inherited) -> Result<PackagedInput> {
        let command = self.root.with_constants(command.into()).replace("{count}", &count.to_string());
        let generator = self.generator(&with_plain_seed(&command))?;
        if !command.contains("{seed") {
            return Ok(PackagedInput::Generated { generator: generator.without_seed(), seeds: 0..1 });
        }
        self.spec.generators.push(generator.in_role(Role::Generator));
        let first = seed(&inherited.salt, count, &command);
        Ok(PackagedInput::Generated { generator, seeds: first..first + inherited.retries })
    }

    fn generator(&self, command: &str) -> Result<Program> {
        let command = command.replace("{name}", "testcase");
        let mut words = split_command(&command).context("its command has an unclosed quote")?.into_iter();
        let name = words.next().context("its command is empty")?;
        let Some(parts) = self.bundles.get(&name).map(one_or_more).filter(|parts| !parts.is_empty()) else {
            return self.root.command(Role::Generator, &format!("generators/{name}"), words.collect());
        };
        let copy = |part: &String| {
            let path = self.root.source(&format!("generators/{part}"))?;
            Ok((Path::new(part).file_name().unwrap_or_default().into(), files::read(&path)?))
        };
        let contents = parts.iter().map(copy).collect::<Result<Vec<_>>>()?;
        let entry = keep_files(&contents)?.join(&contents[0].0);
        Ok(Program::file(Role::Generator, &format!("generators/{name}"), entry, words.collect()))
    }
}
