//! Relays between a program and the user's terminal, so that the user can be its interactor.
//!
//! The program has pipes, as it has on a judge. Given the terminal itself, it would flush each line unasked, and a
//! forgotten flush would not show.

use super::endpoint::Endpoint;
use super::watch::{TICK, Watched};
use crate::system::platform::platform;
use crate::task::{Dialogue, Ending, Run, Speaker, Turn};
use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

/// With this limit a flood cannot keep the relay from its clock.
const MOST_ERROR_BYTES_AT_ONCE: u64 = 64 << 10;

/// The run's dialogue has what was typed, as the interactor's one turn.
pub fn play(mut program: Endpoint) -> Result<Run> {
    let lines = typed_lines();
    let mut typed = Vec::new();
    let mut output = Vec::new();
    let mut measured_at = Instant::now();
    while program.is_running() {
        let has_ended = wait(&program)?;
        show_errors(&mut program);
        while show_output(&mut program, &mut output) && has_ended {}
        if has_ended && program.is_running() {
            program.end = Some(Watched::Ended(program.session.watcher.reply()?));
        }
        pass_on(&lines, &mut program, &mut typed);
        if measured_at.elapsed() >= platform().abilities().look_every {
            program.measure();
            measured_at = Instant::now();
            // The user may think for as long as they like.
            program.overrun(Duration::ZERO).into_iter().for_each(|ending| program.stop(ending));
        }
    }
    let dialogue = Dialogue {
        turns: vec![Turn { speaker: Speaker::Interactor, text: typed }],
        interactor: Run::new(Ending::Exit(0), Vec::new()),
        interactor_ended_first: false,
        standstill: None,
    };
    Ok(Run { output, dialogue: Some(Box::new(dialogue)), ..program.into_run()? })
}

/// Not every system can poll a terminal, so a thread reads it.
fn typed_lines() -> Receiver<Vec<u8>> {
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while io::stdin().lock().read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            let is_the_last = !line.ends_with(b"\n");
            if sender.send(std::mem::take(&mut line)).is_err() || is_the_last {
                break;
            }
        }
    });
    lines
}

fn pass_on(lines: &Receiver<Vec<u8>>, program: &mut Endpoint, typed: &mut Vec<u8>) {
    loop {
        match lines.try_recv() {
            Ok(line) => {
                program.backlog.extend(&line);
                typed.extend(line);
            }
            Err(TryRecvError::Disconnected) if program.backlog.is_empty() => return program.stdin = None,
            Err(_) => return program.deliver(),
        }
    }
}

/// Waits a moment for the program to write or to end, and says whether it has ended.
fn wait(program: &Endpoint) -> Result<bool> {
    let watcher = &program.session.watcher;
    let mut events = [
        PollFd::new(&watcher.socket, PollFlags::IN),
        PollFd::new(&watcher.errors, PollFlags::IN),
        PollFd::new(&program.fifos().stdout, PollFlags::IN),
    ];
    match poll(&mut events, Some(&Timespec::try_from(TICK)?)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(!events[0].revents().is_empty()),
        Err(error) => Err(error.into()),
    }
}

/// Says whether there may be more.
fn show_output(program: &mut Endpoint, output: &mut Vec<u8>) -> bool {
    let text = program.read_output();
    let _ = io::stdout().write_all(&text).and_then(|()| io::stdout().flush());
    output.extend(&text);
    if program.output_bytes > program.request.limits.output {
        program.stop(Ending::OutOfOutput);
    }
    !text.is_empty() && program.is_running()
}

fn show_errors(program: &mut Endpoint) {
    let mut text = Vec::new();
    let _ = (&program.session.watcher.errors).take(MOST_ERROR_BYTES_AT_ONCE).read_to_end(&mut text);
    let _ = io::stderr().write_all(&text);
    program.errors.read_from(&text[..]);
}
