use super::exit::Status;
use anyhow::Result;
use clap_complete::Shell;
use std::path::PathBuf;

/// Write the man pages and shell completions; the packaging script calls this
#[derive(clap::Args)]
pub struct ManualsArgs {
    folder: PathBuf,
}

pub fn run(ManualsArgs { folder }: &ManualsArgs, command: clap::Command) -> Result<Status> {
    let (pages, completions) = (folder.join("man/man1"), folder.join("completions"));
    std::fs::create_dir_all(&pages)?;
    std::fs::create_dir_all(&completions)?;
    clap_mangen::generate_to(command.clone(), pages)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut command.clone(), "harness", &completions)?;
    }
    Ok(Status::Fine)
}
