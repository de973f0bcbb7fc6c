//! A Polygon package, with or without its generated tests and answers.

mod examples;
mod solutions;
mod sources;
mod statements;

use super::root::{Root, split_command, stem};
use crate::load::manifest::stays_inside;
use crate::load::spec::{DEFAULT_POINTS, ProblemSpec};
use crate::task::{
    Checker, MIB, PackagedInput, PackagedTest, Program, Role, SAMPLES, SampleCost, Scale, Scoring, Subtask, TestFlags,
};
use anyhow::{Context, Result, bail, ensure};
use roxmltree::{Document, Node};
use sources::SourceFile;

pub const FILE_NAME: &str = "problem.xml";
const MAIN_SET: &str = "tests";

/// Gives the elements at a path such as `assets/checker`.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    let below = |nodes: Vec<Node<'a, 'a>>, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    };
    path.split('/').fold(vec![node], below)
}

fn text<'a>(node: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    all(node, name).first().and_then(Node::text).map(str::trim).with_context(|| format!("{FILE_NAME} has no <{name}>"))
}

fn number(text: &str) -> Result<f64> {
    text.parse().with_context(|| format!("{FILE_NAME} has `{text}` where a number should be"))
}

pub fn load(root: Root, mut spec: ProblemSpec) -> Result<ProblemSpec> {
    let xml = root.text(FILE_NAME)?;
    let document = Document::parse(&xml).context(FILE_NAME)?;
    let problem = document.root_element();
    let judging = *all(problem, "judging").first().with_context(|| format!("{FILE_NAME} has no <judging>"))?;
    if judging.attribute("treat-points-from-checker-as-percent") == Some("true") {
        spec.marking.scale = Scale::Percent;
    }
    let names = all(problem, "names/name");
    let name = names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    spec.title = name.and_then(|name| name.attribute("value")).map_or(spec.title, String::from);
    programs(&root, problem, &mut spec)?;
    passes(problem, judging, &mut spec)?;
    if spec.interactor.is_none() {
        let file =
            |key| judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name)).map(String::from);
        (spec.io.input_file, spec.io.output_file) = (file("input-file"), file("output-file"));
    }
    let (main, others): (Vec<Node>, Vec<Node>) =
        all(judging, "testset").into_iter().partition(|set| set.attribute("name") == Some(MAIN_SET));
    for set in others {
        let sentence = format!("the test set `{}` is not used", set.attribute("name").unwrap_or_default());
        if all(set, "tests/test").is_empty() { &mut spec.suite.gaps } else { &mut spec.suite.unchecked }.push(sentence);
    }
    let set = *main.first().with_context(|| format!("{FILE_NAME} has no test set `{MAIN_SET}`"))?;
    let limit = |name| text(set, name).ok().map(number).transpose();
    spec.set_time_limit(limit("time-limit")?.map(|milliseconds| milliseconds / 1000.0))?;
    spec.set_memory_limit(limit("memory-limit")?.map(|bytes| bytes / MIB as f64))?;
    tests(&root, problem, set, &mut spec)?;
    solutions::add_to(&mut spec, &root, problem, set)?;
    examples::add_to(&mut spec, &root, problem)?;
    statements::add_to(&mut spec, &root, problem)?;
    Ok(spec)
}

fn programs(root: &Root, problem: Node, spec: &mut ProblemSpec) -> Result<()> {
    let mut programs = |role, path| -> Result<Vec<Program>> {
        let sources = all(problem, path).into_iter().map(SourceFile::of).collect::<Result<Vec<_>>>()?;
        spec.suite.doubts.extend(sources.iter().filter_map(SourceFile::doubt));
        sources.iter().map(|source| source.program(root, role, Vec::new())).collect()
    };
    spec.validators = programs(Role::Validator, "assets/validators/validator")?;
    spec.interactor = programs(Role::Interactor, "assets/interactor")?.pop();
    spec.checker = Checker::Program(programs(Role::Checker, "assets/checker")?.pop().context("it has no checker")?);
    spec.additions.includes.extend(root.find("files")?.map(std::path::absolute).transpose()?);
    for resource in all(problem, "files/resources/file") {
        if all(resource, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution")) {
            spec.additions
                .graders
                .push(std::path::absolute(root.path(resource.attribute("path").unwrap_or_default())?)?);
        }
    }
    Ok(())
}

/// The interactor takes part in the first run, and in the second if it lists that.
fn passes(problem: Node, judging: Node, spec: &mut ProblemSpec) -> Result<()> {
    let count = judging.attribute("run-count").unwrap_or("1");
    if count == "1" {
        return Ok(());
    }
    ensure!(count == "2", "it runs a solution {count} times, and harness knows Polygon's way only for two");
    ensure!(spec.interactor.is_some(), "it runs a solution twice, and has no interactor to make the second input");
    let runs = Vec::from_iter(all(problem, "assets/interactor/runs/run").iter().filter_map(Node::text).map(str::trim));
    spec.set_passes(2)?;
    spec.passes.live = match runs[..] {
        [] | ["1"] => 1,
        ["1", "2"] => 2,
        _ => bail!("its interactor takes part in the runs {}, and not in the first", runs.join(" and ")),
    };
    Ok(())
}

/// Fills a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let parts = pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    let (before, (width, after)) =
        parts.with_context(|| format!("the pattern `{pattern}` has no place for a number"))?;
    let width = width.parse::<u8>().unwrap_or(0).into();
    Ok(format!("{before}{number:0width$}{after}"))
}

/// Gives the generator of a line of the script, which names it without its ending. Gives `None` if the package lacks
/// it.
fn generator(root: &Root, problem: Node, line: &str) -> Result<Option<Program>> {
    let mut words =
        split_command(line).unwrap_or_else(|| line.split_whitespace().map(String::from).collect()).into_iter();
    let name = words.next().unwrap_or_default();
    let sources =
        all(problem, "files/executables/executable").into_iter().map(SourceFile::of).collect::<Result<Vec<_>>>()?;
    let source = sources.into_iter().find(|source| [&name[..], stem(&name)].contains(&stem(source.path)));
    source.map(|source| source.program(root, Role::Generator, words.collect())).transpose()
}

fn tests(root: &Root, problem: Node, set: Node, spec: &mut ProblemSpec) -> Result<()> {
    let nodes = all(set, "tests/test");
    ensure!(!nodes.is_empty(), "it lists no tests");
    let groups = Groups::of(set, &nodes)?;
    for (&node, place) in nodes.iter().zip(1..) {
        let name = numbered(text(set, "input-path-pattern")?, place)?;
        let generator = node.attribute("cmd").map(|line| generator(root, problem, line)).transpose()?.flatten();
        let otherwise = "it is not in the package, and nor is its generator; download the full package";
        let input = PackagedInput::stored_or_printed(root.content(&name)?, generator.as_ref(), otherwise);
        let input = match (input, node.attribute("from-file")) {
            (PackagedInput::Printed(generator), Some(file)) => {
                ensure!(stays_inside(file), "the file `{file}` of the test {name} leads outside it");
                PackagedInput::Written { generator, file: file.into() }
            }
            (input, _) => input,
        };
        spec.generators.extend(generator);
        let answer = root.content(&numbered(text(set, "answer-path-pattern")?, place)?)?;
        let mut test = PackagedTest::new(name, input, answer);
        let subtask = groups.subtask_of(node);
        let by_each = subtask != SAMPLES && groups.subtasks[subtask - 1].scoring == Scoring::Each;
        test.may_have_crlf = true;
        test.own.points = by_each.then(|| points_of(node)).transpose()?;
        test.own.test_flags = Some(test_flags_of(group_of(node)));
        spec.suite.plan.push(test.in_subtask(subtask));
    }
    if !groups.has_points {
        spec.marking.samples = SampleCost::Everything;
    }
    (spec.suite.subtasks, spec.test_flags) = (groups.subtasks, test_flags_of(""));
    Ok(())
}

fn group_of<'a>(test: Node<'a, 'a>) -> &'a str {
    test.attribute("group").unwrap_or_default()
}

fn points_of(test: Node) -> Result<f64> {
    test.attribute("points").map_or(Ok(0.0), number)
}

fn is_sample(test: Node) -> bool {
    test.attribute("sample") == Some("true")
}

fn test_flags_of(group: &str) -> TestFlags {
    let flags = ["--testset", MAIN_SET, "--group", group];
    let flags = flags[..if group.is_empty() { 2 } else { 4 }].iter().map(|&flag| flag.into());
    TestFlags { validator_flags: vec![flags.collect()], ..TestFlags::default() }
}

struct Groups<'a> {
    /// The names are in the order of `subtasks`. Tests that are in no group make one with an empty name.
    names: Vec<&'a str>,
    subtasks: Vec<Subtask>,
    has_points: bool,
}

impl<'a> Groups<'a> {
    fn of(set: Node<'a, 'a>, tests: &[Node<'a, 'a>]) -> Result<Groups<'a>> {
        let mut groups = Groups { names: Vec::new(), subtasks: Vec::new(), has_points: false };
        for &test in tests {
            if (!is_sample(test) || points_of(test)? > 0.0) && !groups.names.contains(&group_of(test)) {
                groups.names.push(group_of(test));
            }
        }
        if groups.names.is_empty() {
            groups.names.push(group_of(tests[0]));
        }
        groups.subtasks = groups.names.iter().map(|name| groups.subtask(name, set, tests)).collect::<Result<_>>()?;
        groups.has_points = groups.subtasks.iter().any(|subtask| subtask.points != 0.0);
        // A problem without points is passed or failed.
        if !groups.has_points {
            groups.subtasks.iter_mut().for_each(|subtask| subtask.scoring = Scoring::Worst);
            let last = groups.subtasks.len();
            groups.subtasks[last - 1].points = DEFAULT_POINTS;
            groups.subtasks[last - 1].depends_on = (1..last).collect();
        }
        Ok(groups)
    }

    fn subtask(&self, name: &str, set: Node, tests: &[Node]) -> Result<Subtask> {
        let declared = all(set, "groups/group").into_iter().find(|group| group.attribute("name") == Some(name));
        let is_whole = declared.is_some_and(|group| group.attribute("points-policy") == Some("complete-group"));
        let of_tests =
            tests.iter().filter(|&&test| group_of(test) == name).map(|&test| points_of(test)).sum::<Result<f64>>()?;
        let own = match declared {
            Some(group) if is_whole => group.attribute("points").map(number).transpose()?,
            _ => None,
        };
        let needed = declared.map(|group| all(group, "dependencies/dependency")).unwrap_or_default();
        Ok(Subtask {
            name: (!name.is_empty()).then(|| name.into()),
            points: own.filter(|&points| points > 0.0).unwrap_or(of_tests),
            scoring: if is_whole { Scoring::Worst } else { Scoring::Each },
            depends_on: needed.iter().map(|&other| self.number_of(group_of(other))).collect(),
            test_flags: test_flags_of(name),
            ..Subtask::default()
        })
    }

    /// A group that has only samples is no subtask.
    fn number_of(&self, name: &str) -> usize {
        self.names.iter().position(|known| *known == name).map_or(SAMPLES, |place| place + 1)
    }

    fn subtask_of(&self, test: Node) -> usize {
        let stands_alone =
            is_sample(test) && group_of(test).is_empty() && points_of(test).is_ok_and(|points| points == 0.0);
        if stands_alone { SAMPLES } else { self.number_of(group_of(test)) }
    }
}
