//! The files that a call depends on.
//!
//! Only those count that are known to be read. Any other might be written by the call, as a log is, and start it again
//! for ever.

use crate::commands::last_call::LastCall;
use crate::load::beside::tests_around;
use crate::load::statement::statement_in;
use crate::load::{FILE_NAME, ProblemArgs, files_named_in_settings, tools};
use crate::system::{files, folders};
use crate::task::{Additions, Program, Role};
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// These flags name what the call writes.
const OUTPUTS: [&str; 2] = ["report", "corpus"];

pub struct Subject {
    /// This is the call of one round.
    pub words: Vec<String>,
    pub call: LastCall,
    pub flags: ProblemArgs,
}

impl Subject {
    pub(super) fn reads_standard_input(&self) -> bool {
        self.call.values().any(|(_, value)| value == "-")
    }

    fn values_of<'a>(&'a self, flags: &'a [&str]) -> impl Iterator<Item = &'a Path> {
        self.call.values().filter(|(flag, _)| flags.contains(flag)).map(|(_, value)| Path::new(value))
    }

    /// What cannot be loaded is left out: the round says what is wrong with it, and the file at fault is among the rest.
    pub(super) fn files(&self) -> BTreeSet<PathBuf> {
        let mut flags = self.flags.clone();
        let source =
            flags.take_program().map(PathBuf::from).or(self.values_of(&["solution"]).next().map(PathBuf::from));
        let _ = source.as_ref().map(|source| flags.adopt_problem_of(source));
        let (source, folder) = (source.as_deref(), flags.folder());
        let home = folder.clone().or(source.map(|source| source.with_file_name("")));

        let named = self.call.values().filter(|(flag, value)| !OUTPUTS.contains(flag) && !Path::new(value).is_dir());
        let mut programs = Vec::from_iter(named.map(|(_, value)| Program::here(Role::Solution, value)));
        let mut paths = BTreeSet::from_iter(programs.iter().map(|program| PathBuf::from(&program.name)));
        paths.extend(flags.config.clone().or_else(folders::config_file));
        paths.extend(home.iter().flat_map(|home| [Some(home.join(FILE_NAME)), statement_in(home, source)]).flatten());
        paths.extend(folder.iter().flat_map(|folder| files_named_in_settings(folder)));
        paths.extend(source.into_iter().flat_map(tools::paths_of));
        paths.extend(self.values_of(&["tests"]).flat_map(files::under));

        let mut additions = Additions::default();
        if let Ok((problem, _)) = flags.spec().and_then(|spec| flags.finish(spec)) {
            programs.extend(problem.own_programs().chain(problem.suite.solutions.iter().map(|it| &it.0)).cloned());
            additions = problem.additions;
        }
        if let Ok(toolchain) = flags.toolchain(&additions) {
            paths.extend(programs.iter().flat_map(|program| toolchain.files_behind(program)));
            paths.extend(source.into_iter().flat_map(|source| tests_around(source, folder.as_deref(), &toolchain)));
        }
        let written = Vec::from_iter(self.values_of(&OUTPUTS).filter_map(|path| path.canonicalize().ok()));
        paths.retain(|path| {
            !path.canonicalize().is_ok_and(|real| written.iter().any(|output| real.starts_with(output)))
        });
        paths
    }
}

/// A link's file may lie in another folder than the link.
pub(super) fn folders_of(paths: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let places = paths.iter().flat_map(|path| [Some(Path::new(".").join(path)), path.canonicalize().ok()]).flatten();
    places.filter_map(|path| path.parent()?.canonicalize().ok()).collect()
}

/// Holds the inode, the length and the time of each file that exists.
pub(super) struct Stamps(BTreeMap<PathBuf, (u64, u64, i64, i64)>);

impl Stamps {
    pub fn of(paths: BTreeSet<PathBuf>) -> Stamps {
        let stamp = |path: PathBuf| {
            let file = path.metadata().ok().filter(|file| file.is_file())?;
            Some((path, (file.ino(), file.len(), file.mtime(), file.mtime_nsec())))
        };
        Stamps(paths.into_iter().filter_map(stamp).collect())
    }

    pub fn first_change_in(&self, later: &Stamps) -> Option<PathBuf> {
        later.0.keys().chain(self.0.keys()).find(|path| self.0.get(*path) != later.0.get(*path)).cloned()
    }
}
