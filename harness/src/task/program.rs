//! A program as a problem or the user names it, before anything is built.

use crate::system::files;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// `None` is a refusal: the input is unusable, or more than it can afford.
pub type Function = fn(&[u8]) -> Option<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Solution,
    #[strum(serialize = "trusted solution")]
    Trusted,
    Brute,
    /// The solution is held against it, but it is not trusted.
    #[strum(serialize = "other solution")]
    Rival,
    Generator,
    Checker,
    Validator,
    Interactor,
}

/// A program shares this with its clones, and with no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProgramId {
    number: usize,
    /// This is set for a copy that reports what it does, or is built for a check.
    pub tracing: Option<Tracing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tracing {
    Counts,
    /// Slower to build, but its places can be turned into lines.
    WithLines,
    /// This copy is of a generator: it reports its random choices, and can be fed others.
    Choices,
    /// This is a brute's checked build: it stops at an overflow or a stray index, and reports that.
    Checks,
    /// This is a solution's, which goes on after an overflow where its language can. `CheckedRun` reads its runs.
    SelfChecks,
    /// The memory that this copy has not set holds a pattern.
    Filled,
    /// This one is built alike, but with zeros.
    Zeroed,
    /// This one is quick to build, for a copy that runs only a few times.
    Draft,
    /// This one is for a debugger.
    Debug,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub id: ProgramId,
    pub role: Role,
    /// This is as the user wrote it.
    pub name: String,
    pub code: Code,
    /// This is true of a generator, unless its command is to run exactly as it is written.
    pub takes_seed: bool,
    /// These files or folders are copied into its working folder before each run.
    pub working_files: Vec<PathBuf>,
    /// Its package says this of its language: a flag such as `-std=gnu++17`, or an interpreter such as `pypy3`.
    pub variant: Option<String>,
    /// This takes the place of its source's text.
    pub rewritten: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub enum Code {
    Function(Function),
    /// The name is a source file, an executable or a command line, with relative paths taken from `base`.
    Named {
        base: PathBuf,
    },
    /// This is a source, a folder or an executable that a package names. Its arguments are never taken for paths.
    File {
        path: PathBuf,
        arguments: Vec<String>,
    },
}

/// A problem and the flags add these to every build. Each language takes those that mean something to it.
#[derive(Clone, Default)]
pub struct Additions {
    /// Each is `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub includes: Vec<PathBuf>,
    /// These are built together with each solution in their language.
    pub graders: Vec<PathBuf>,
    /// This says whether the judge also takes solutions that are whole programs.
    pub are_graders_optional: bool,
    /// Folders to lay over each solution, by the name of its language or as `default`. A build then takes them in place
    /// of the graders, which are what another judge can be given of them.
    pub included: Vec<(String, PathBuf)>,
    /// This says whether a solution or a validator that is a folder finds that folder's files where it runs.
    pub has_files_at_hand: bool,
    /// A solution gets this stack, in place of the memory limit.
    pub java_stack_mib: Option<u64>,
    /// This says whether the judge runs programs in Python under PyPy.
    pub has_pypy: bool,
    /// If so, a checker gets that too. PyPy pays on a package's large tests, and is ten times slower on a search's small ones.
    pub checks_large_tests: bool,
    /// This says whether a solution's standard error counts towards the output limit.
    pub errors_count_as_output: bool,
}

impl Program {
    fn new(role: Role, name: &str, code: Code) -> Program {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let id = ProgramId { number: NEXT_ID.fetch_add(1, Ordering::Relaxed), tracing: None };
        Program {
            id,
            role,
            name: name.into(),
            code,
            takes_seed: role == Role::Generator,
            working_files: Vec::new(),
            variant: None,
            rewritten: None,
        }
    }

    pub fn function(role: Role, name: &str, function: Function) -> Program {
        Program::new(role, name, Code::Function(function))
    }

    pub fn named(role: Role, name: &str, base: &Path) -> Program {
        Program::new(role, name, Code::Named { base: base.into() })
    }

    /// `name` is the path as the package has it.
    pub fn file(role: Role, name: &str, path: PathBuf, arguments: Vec<String>) -> Program {
        let name = [&[name.to_string()][..], &arguments].concat().join(" ");
        Program::new(role, &name, Code::File { path, arguments })
    }

    /// It is named on the command line, and so from the working folder.
    pub fn here(role: Role, name: &str) -> Program {
        Program::named(role, name, Path::new(""))
    }

    pub fn is_from_a_package(&self) -> bool {
        matches!(self.code, Code::File { .. })
    }

    /// Gives the same code, as another program.
    pub fn in_role(&self, role: Role) -> Program {
        Program {
            working_files: self.working_files.clone(),
            variant: self.variant.clone(),
            ..Program::new(role, &self.name, self.code.clone())
        }
    }

    /// Gives another program, which is built as this one is, from another text.
    pub fn with_text(&self, text: &str) -> Program {
        let copy = self.in_role(self.role);
        Program { id: ProgramId { tracing: self.id.tracing, ..copy.id }, rewritten: Some(text.into()), ..copy }
    }

    /// Says whether it is no copy of any kind.
    pub fn is_as_written(&self) -> bool {
        self.id.tracing.is_none() && self.rewritten.is_none()
    }

    pub fn without_seed(self) -> Program {
        Program { takes_seed: false, ..self }
    }

    pub fn traced(&self, tracing: Tracing) -> Program {
        Program { id: ProgramId { tracing: Some(tracing), ..self.id }, ..self.clone() }
    }

    /// Says whether a word stands in one of the files that its command names.
    pub fn mentions(&self, word: &str) -> bool {
        let has_it = |text: Vec<u8>| memchr::memmem::find(&text, word.as_bytes()).is_some();
        self.files().iter().any(|path| std::fs::read(path).is_ok_and(has_it))
    }

    /// Gives the files that its command names; of a folder that is the program, all.
    pub fn files(&self) -> Vec<PathBuf> {
        if let Some(folder) = self.path().filter(|path| path.is_dir()) {
            return files::under(&folder);
        }
        let paths = match &self.code {
            Code::Function(_) => Vec::new(),
            Code::File { path, .. } => vec![path.clone()],
            Code::Named { base } => {
                let words = shlex::split(&self.name).unwrap_or_default();
                words.iter().chain([&self.name]).map(|word| base.join(word)).collect()
            }
        };
        paths.into_iter().filter(|path| path.is_file()).collect()
    }

    /// Gives the file or the folder, if the program is just that.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.code {
            Code::Function(_) => None,
            Code::Named { base } => Some(base.join(&self.name)).filter(|path| path.exists() && !self.name.is_empty()),
            Code::File { path, .. } => Some(path.clone()),
        }
    }

    /// Says whether both are just one file or folder, by whatever name.
    pub fn has_the_path_of(&self, other: &Program) -> bool {
        let real = |program: &Program| program.path()?.canonicalize().ok();
        real(self).is_some_and(|own| Some(own) == real(other))
    }

    /// Says whether it answers inputs, as a contestant's program does.
    pub fn solves(&self) -> bool {
        matches!(self.role, Role::Solution | Role::Trusted | Role::Brute | Role::Rival)
    }

    pub fn as_function(&self) -> Option<Function> {
        if let Code::Function(function) = self.code { Some(function) } else { None }
    }

    pub fn is_function(&self) -> bool {
        self.as_function().is_some()
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code {
            Code::Function(_) => write!(f, "the built-in {}", self.name),
            Code::Named { .. } | Code::File { .. } => write!(f, "the {} `{}`", self.role, self.name),
        }
    }
}
