use super::exit::Status;
use super::print::print;
use crate::system::files;
use crate::view::text::{command, visible_bytes};
use anyhow::{Result, bail};
use std::path::PathBuf;

const FILES: [(&str, &str); 6] = [
    ("problem.toml", include_str!("../../template/problem.toml")),
    ("solution.cpp", include_str!("../../template/solution.cpp")),
    ("brute.py", include_str!("../../template/brute.py")),
    ("wrong.cpp", include_str!("../../template/wrong.cpp")),
    ("samples/1.in", include_str!("../../template/samples/1.in")),
    ("samples/1.out", include_str!("../../template/samples/1.out")),
];

/// Write a small working problem folder, to edit into your own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  harness new sums && harness judge sums")]
pub struct NewArgs {
    /// The folder to write; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(NewArgs { folder }: &NewArgs) -> Result<Status> {
    if let Some(taken) = FILES.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} exists already; nothing was written", taken.display());
    }
    FILES.iter().try_for_each(|(name, text)| files::write_atomically(&folder.join(name), text.as_bytes()))?;
    let shown = folder.display().to_string();
    let name = if shown.starts_with('-') || crate::load::builtin::ALL.iter().any(|problem| problem.name == shown) {
        format!("./{shown}")
    } else {
        shown
    };
    let wrong = PathBuf::from(&name).join("wrong.cpp").display().to_string();
    let next =
        [vec!["stress", &name, "--solution", &wrong], vec!["judge", &name], vec!["testset", &name, "--out", "tests"]];
    let next: String = next.iter().map(|words| format!("  harness {}\n", command(words))).collect();
    print(&format!("wrote {}; try\n{next}", visible_bytes(folder.join(FILES[0].0).as_os_str().as_encoded_bytes())))?;
    Ok(Status::Fine)
}
