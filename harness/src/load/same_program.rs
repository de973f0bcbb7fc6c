//! A solution that is held against itself agrees with itself, right or wrong.

use super::spec::ProblemSpec;
use crate::system::files;
use crate::task::{Checker, Code, Doubt, Program};
use std::path::Path;

/// Says what makes two programs one.
#[derive(Clone, Copy)]
pub enum Sameness {
    /// A search against a copy of the solution is a slip.
    Content,
    /// A known failure may well be mended by a copy of the brute, or stem from a commit that began as one.
    Path,
}

/// Takes the solution's double out of a problem, where something else can judge it. Otherwise gives the doubt.
pub fn set_apart(solution: &Program, spec: &mut ProblemSpec, sameness: Sameness) -> Option<Doubt> {
    let own = identity(solution, sameness)?;
    let is_same = |program: &Program| identity(program, sameness).as_ref() == Some(&own);
    let is_the_solution = |program: &mut Program| is_same(program);
    let has_a_judge = spec.interactor.is_some() || matches!(spec.checker, Checker::Program(_));
    if has_a_judge || spec.brute.is_some() {
        spec.trusted.take_if(is_the_solution);
    }
    if has_a_judge {
        spec.brute.take_if(is_the_solution);
    }
    let double = spec.trusted.as_ref().or(spec.brute.as_ref()).filter(|reference| is_same(reference))?;
    Some(Doubt::OneProgram { solution: solution.to_string(), reference: double.to_string() })
}

/// Gives the words of its command, with each file's content or real path for its name.
fn identity(program: &Program, sameness: Sameness) -> Option<Vec<String>> {
    let content = |path: &Path| match sameness {
        Sameness::Content if !path.is_dir() => Some(files::sha256(&files::read_normalized(path).ok()?)),
        _ => Some(path.canonicalize().ok()?.display().to_string()),
    };
    match &program.code {
        Code::Function(_) => None,
        Code::File { path, arguments } => Some([vec![content(path)?], arguments.clone()].concat()),
        Code::Named { base } => {
            let mut words = program.path().map(|_| vec![program.name.clone()]).or(shlex::split(&program.name))?;
            let is_a_file = |word: &String| base.join(word).is_file();
            if matches!(&words[..], [interpreter, script, ..] if !is_a_file(interpreter) && is_a_file(script)) {
                words.remove(0);
            }
            Some(words.into_iter().map(|word| content(&base.join(&word)).unwrap_or(word)).collect())
        }
    }
}
