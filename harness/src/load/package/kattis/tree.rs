//! The folders and cases under `data`.

use super::examples;
use crate::load::package::root::Root;
use crate::load::package::yaml::{self, Settings};
use crate::system::files;
use crate::system::order::SharedSort;
use crate::task::{Content, PackagedInput, PackagedTest};
use anyhow::{Result, ensure};
use std::path::Path;

/// Deeper than this, links have made a loop.
pub const MOST_DEPTH: usize = 12;
pub const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// The other folders hold examples for the validators, or nothing that is used.
pub const TEST_FOLDERS: [&str; 2] = ["sample", "secret"];
/// BAPCtools keeps inputs here that are not meant to be judged.
const UNJUDGED_FOLDERS: [&str; 3] = ["bad", "fuzz", "testing_tool_test"];

#[derive(Default)]
pub struct DataGroup {
    /// The name is such as `secret/small`.
    pub name: String,
    /// These are its own settings, without those that it inherits.
    pub settings: Settings,
    pub cases: Vec<Case>,
    pub groups: Vec<DataGroup>,
    /// These answers have no input, and go by the names of their cases.
    pub stray_answers: Vec<(String, Content)>,
}

#[derive(Clone)]
pub struct Case {
    pub test: PackagedTest,
    pub settings: Settings,
    /// Only an example for the output validator has an output.
    pub output: Option<Content>,
    /// This is its name in `generators.yaml`, if that has it. Its answer may then be meant to come from a solution.
    pub listed_as: Option<String>,
}

impl DataGroup {
    pub fn child(&self, name: &str) -> Option<&DataGroup> {
        self.groups.iter().find(|group| group.name == name)
    }

    /// Gives the groups directly in it that have any case, in the order of their names.
    pub fn filled_groups(&self) -> impl Iterator<Item = &DataGroup> {
        let mut groups: Vec<&DataGroup> = self.groups.iter().filter(|group| group.is_filled()).collect();
        groups.order_by_key(|group| &group.name);
        groups.into_iter()
    }

    fn is_filled(&self) -> bool {
        !self.cases.is_empty() || self.groups.iter().any(DataGroup::is_filled)
    }

    /// Gives this group, and every group in it.
    pub fn all_groups(&self) -> Vec<&DataGroup> {
        [self].into_iter().chain(self.groups.iter().flat_map(DataGroup::all_groups)).collect()
    }

    /// Lays settings over its own, and over those of every group in it.
    pub fn overrule(&mut self, settings: &Settings) {
        self.settings.extend(settings.clone());
        self.groups.iter_mut().for_each(|group| group.overrule(settings));
    }

    /// Gives the cases at any depth in the order of their names, each with what it inherits from this group down.
    pub fn all_cases(&self) -> Vec<Case> {
        let mut cases: Vec<Case> =
            self.cases.iter().cloned().chain(self.groups.iter().flat_map(DataGroup::all_cases)).collect();
        cases.iter_mut().for_each(|case| case.settings = inheriting(&case.settings, &self.settings));
        cases.order_by(|a, b| a.test.name.split('/').cmp(b.test.name.split('/')));
        cases
    }
}

pub fn inheriting(own: &Settings, above: &Settings) -> Settings {
    let mut settings = above.clone();
    settings.extend(own.clone());
    settings
}

pub fn read(root: &Root) -> Result<DataGroup> {
    let groups =
        TEST_FOLDERS.into_iter().chain(examples::folders()).map(|name| group(root, name)).collect::<Result<_>>()?;
    Ok(DataGroup { settings: settings_in(root, "data")?, groups, ..DataGroup::default() })
}

/// Gives the inputs in `data` that belong to no test or example, by their folder or the case of their ending.
pub fn stray_inputs(root: &Root) -> Vec<String> {
    let data = root.folder.join("data");
    let is_in_use = |name: &Path| {
        let mut folders = TEST_FOLDERS.into_iter().chain(examples::folders()).chain(UNJUDGED_FOLDERS);
        name.extension().is_some_and(|ending| ending == "in") && folders.any(|folder| name.starts_with(folder))
    };
    let is_an_input = |name: &Path| name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"));
    let paths = files::under(&data);
    let names = paths.iter().filter_map(|path| path.strip_prefix(&data).ok());
    names.filter(|name| is_an_input(name) && !is_in_use(name)).map(|name| format!("data/{}", name.display())).collect()
}

fn settings_in(root: &Root, folder: &str) -> Result<Settings> {
    let [older, newer] = GROUP_FILES.map(|name| yaml::read(root, &format!("{folder}/{name}")));
    Ok(inheriting(&newer?, &older?))
}

fn group(root: &Root, name: &str) -> Result<DataGroup> {
    ensure!(name.split('/').count() <= MOST_DEPTH, "data/{name} lies over {MOST_DEPTH} folders deep");
    let folder = format!("data/{name}");
    let mut found = DataGroup { name: name.into(), settings: settings_in(root, &folder)?, ..DataGroup::default() };
    for path in root.list(&folder)? {
        let name = &path["data/".len()..];
        if let Some(base) = name.strip_suffix(".in") {
            let input = PackagedInput::Stored(Content::File(root.path(&path)?));
            let test = PackagedTest::new(base.into(), input, root.content(&format!("data/{base}.ans"))?);
            let settings = yaml::read(root, &format!("data/{base}.yaml"))?;
            let output = format!("data/{base}.out");
            found.cases.push(Case { test, settings, output: root.content(&output)?, listed_as: None });
        } else if let Some(base) = name.strip_suffix(".ans") {
            // A sample may be only for showing.
            let has = |ending: &&str| root.folder.join(format!("data/{base}.{ending}")).exists();
            if !["in", "in.statement", "interaction"].iter().any(has) {
                found.stray_answers.push((base.into(), Content::File(root.path(&path)?)));
            }
        } else if root.folder.join(&path).is_dir() {
            ensure!(!name.ends_with(".files"), "{path} gives solutions further files, which harness cannot");
            found.groups.push(group(root, name)?);
        }
    }
    Ok(found)
}
