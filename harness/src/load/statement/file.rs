//! The text of a statement's file.

use crate::system::files;
use anyhow::{Context, Result, ensure};
use std::io::IsTerminal;
use std::path::Path;
use std::process::Command;

const PDF_SIGNATURE: &[u8] = b"%PDF-";

/// `-` is standard input.
pub fn text_of(path: &Path) -> Result<String> {
    if path == Path::new("-") && std::io::stdin().is_terminal() {
        eprintln!("paste the statement, and then press Ctrl-D on an empty line");
    }
    let is_too_large = path.metadata().is_ok_and(|file| file.len() > MOST_BYTES_OF_A_FILE);
    ensure!(!is_too_large, "cannot read {}: {}", path.display(), statements::Unreadable::TooLarge);
    let bytes = files::read_input(path)?;
    let bytes = if bytes.starts_with(PDF_SIGNATURE) { of_a_pdf(&bytes)? } else { files::decoded(bytes) };
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A PDF's pictures may make it several times as large as any text that is read.
const MOST_BYTES_OF_A_FILE: u64 = 8 * statements::MOST_BYTES as u64;

fn of_a_pdf(bytes: &[u8]) -> Result<Vec<u8>> {
    let tool = which::which("pdftotext")
        .context("a PDF is read by `pdftotext`, which is not installed; install poppler-utils, or paste the text")?;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    let made = Command::new(tool).args(["-enc", "UTF-8", "-layout", "-nopgbrk"]).arg(file.path()).arg("-").output()?;
    ensure!(made.status.success(), "`pdftotext` cannot read it: {}", String::from_utf8_lossy(&made.stderr).trim());
    Ok(made.stdout)
}
