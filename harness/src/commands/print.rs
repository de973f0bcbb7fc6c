//! Standard output and standard error.

use crate::system::{files, interrupt};
use std::io::Write;

/// Styles are dropped where they are not wanted. A closed pipe is the reader's choice, and no error.
pub fn print(text: &str) -> anyhow::Result<()> {
    write_quietly(anstream::stdout().lock(), text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> anyhow::Result<()> {
    write_quietly(std::io::stdout().lock(), bytes)
}

fn write_quietly(mut stream: impl Write, bytes: &[u8]) -> anyhow::Result<()> {
    if interrupt::is_superseded() {
        return Ok(());
    }
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write the output: {error}")
        }
        _ => Ok(()),
    }
}

pub fn print_to_errors(text: &str) {
    let _ = write_quietly(anstream::stderr(), text.as_bytes());
}

pub fn print_bytes_to_errors(bytes: &[u8]) {
    let _ = write_quietly(std::io::stderr(), bytes);
}

pub fn print_json(object: &impl serde::Serialize) -> anyhow::Result<()> {
    print_bytes((serde_json::to_string(object)? + "\n").as_bytes())
}

/// A command's report goes here.
pub enum Output<'a> {
    Console,
    /// It is one of several.
    Kept(&'a mut String),
}

impl Output<'_> {
    pub fn text(&mut self, text: &str) -> anyhow::Result<()> {
        let Output::Kept(kept) = self else { return print(text) };
        kept.push_str(text);
        Ok(())
    }

    pub fn json(&mut self, object: &impl serde::Serialize) -> anyhow::Result<()> {
        if matches!(self, Output::Console) { print_json(object) } else { self.text(&serde_json::to_string(object)?) }
    }

    /// After the last report, Ctrl-C may simply end the command.
    pub fn page(&self, path: &std::path::Path, page: &str) -> anyhow::Result<()> {
        if matches!(self, Output::Console) {
            interrupt::release();
        }
        files::write_through(path, page.as_bytes())
    }
}
