//! Relays between a solution and its interactor, and keeps what they say.
//!
//! Who is to blame must not depend on which of them is quicker. So neither learns that the other has ended until harness
//! ends its input, and an interactor whose solution has failed first gets to rule on all that was said.

use super::endpoint::Endpoint;
use super::watch::{LONGEST_GAP, Waiting, Watched};
use crate::system::interrupt;
use crate::system::platform::{Wait, platform};
use crate::task::{Dialogue, Ending, Run, Speaker, Standstill, Turn};
use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fmt;
use std::time::{Duration, Instant};

/// After so long a silence, harness looks at what the two wait for.
const SILENCE: Duration = Duration::from_millis(2);
/// One look may catch a script between two of its commands.
const LOOKS_TO_BE_SURE: u32 = 5;
/// While both wait, every so many looks also ask whether one has closed its output.
const LOOKS_TO_SUSPECT: u32 = 2;
/// Where the system does not show waits, a silence may be work, and asking takes a process.
const LOOKS_TO_SUSPECT_BLINDLY: u32 = 50;
/// Where the kernel does not say that an interactor waits for input, it is taken to after so many.
const LOOKS_TO_GIVE_UP: u32 = 200;
/// An interactor that waits for input stirs within so many, once that input has ended.
const LOOKS_TO_STIR: u32 = 500;
/// A program whose result no longer counts may end by itself in this time, which saves its fork server.
const GRACE: Duration = Duration::from_millis(10);

const SPEAKERS: [Speaker; 2] = [Speaker::Solution, Speaker::Interactor];

/// A program has written to the FIFO that it should read.
#[derive(Debug)]
pub struct FifosReversed;

impl fmt::Display for FifosReversed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it or the interactor writes to its first FIFO; that one is to be read, and the second written")
    }
}

struct Conversation<'a> {
    /// These are in the order of `SPEAKERS`.
    endpoints: [Endpoint<'a>; 2],
    accepting_code: i32,
    turns: Vec<Turn>,
    interactor_ended_first: bool,
    standstill: Option<Standstill>,
    wall: Duration,
    /// This counts the time in which neither had anything to do.
    waiting: Waiting,
    /// They had waited this long when the solution ended.
    parted_at: Option<Duration>,
    /// At this time the result of the one that is left ceased to count.
    dismissed_at: Option<Duration>,
}

pub fn converse<'a>(solution: Endpoint<'a>, interactor: Endpoint<'a>, accepting_code: i32) -> Result<Run> {
    let mut talk = Conversation {
        endpoints: [solution, interactor],
        accepting_code,
        turns: Vec::new(),
        interactor_ended_first: false,
        standstill: None,
        wall: Duration::ZERO,
        waiting: Waiting::default(),
        parted_at: None,
        dismissed_at: None,
    };
    let mut last_turn = Instant::now();
    let look_every = platform().abilities().look_every;
    let mut next_measure = look_every;
    while talk.endpoints.iter().any(Endpoint::is_running) {
        let is_silent = !talk.relay()?;
        interrupt::check()?;
        let now = Instant::now();
        talk.wall += (now - std::mem::replace(&mut last_turn, now)).min(LONGEST_GAP);
        for endpoint in talk.endpoints.iter_mut().filter(|endpoint| endpoint.is_running()) {
            if is_silent { endpoint.look() } else { endpoint.still_looks = 0 }
        }
        if talk.wall >= next_measure {
            next_measure = talk.wall + look_every;
            talk.hold_to_limits()?;
        }
        talk.pass_on_hang_ups();
        talk.steer();
    }
    talk.into_run()
}

impl Conversation<'_> {
    /// Waits for something to happen, passes on what was said, and says whether anything did.
    fn relay(&mut self) -> Result<bool> {
        let events = self.wait()?;
        for (side, [has_said, has_errors, has_ended, _]) in events.into_iter().enumerate() {
            if has_said {
                self.pass_on(side);
            }
            let is_first = self.is_interactor_first(side);
            let endpoint = &mut self.endpoints[side];
            if has_errors || has_ended {
                endpoint.errors.read_from(&endpoint.session.watcher.errors);
            }
            if has_ended && endpoint.is_running() {
                endpoint.end = Some(Watched::Ended(endpoint.session.watcher.reply()?));
                self.interactor_ended_first |= is_first;
                while self.pass_on(side) {}
            }
        }
        self.endpoints.iter_mut().for_each(Endpoint::deliver);
        Ok(events.as_flattened().contains(&true))
    }

    /// Says of each endpoint whether it has output, has errors, has ended, and can take more input.
    fn wait(&self) -> Result<[[bool; 4]; 2]> {
        let mut descriptors = Vec::with_capacity(8);
        let mut places = Vec::with_capacity(8);
        for (side, endpoint) in self.endpoints.iter().enumerate().filter(|(_, endpoint)| endpoint.is_running()) {
            let watcher = &endpoint.session.watcher;
            let is_heard = self.endpoints[1 - side].backlog.is_empty();
            let wanted = [
                is_heard.then(|| PollFd::new(&endpoint.fifos().stdout, PollFlags::IN)),
                Some(PollFd::new(&watcher.errors, PollFlags::IN)),
                Some(PollFd::new(&watcher.socket, PollFlags::IN)),
                match &endpoint.stdin {
                    Some(stdin) if !endpoint.backlog.is_empty() => Some(PollFd::new(stdin, PollFlags::OUT)),
                    _ => None,
                },
            ];
            for (kind, descriptor) in wanted.into_iter().enumerate() {
                places.extend(descriptor.is_some().then_some((side, kind)));
                descriptors.extend(descriptor);
            }
        }
        match poll(&mut descriptors, Some(&Timespec::try_from(SILENCE)?)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = [[false; 4]; 2];
        for (descriptor, (side, kind)) in descriptors.iter().zip(places) {
            events[side][kind] = !descriptor.revents().is_empty();
        }
        Ok(events)
    }

    /// Says whether there was anything.
    fn pass_on(&mut self, side: usize) -> bool {
        let is_first = self.is_interactor_first(side);
        let endpoint = &mut self.endpoints[side];
        let text = endpoint.read_output();
        let speaker = SPEAKERS[side];
        if endpoint.output_bytes > endpoint.request.limits.output {
            self.interactor_ended_first |= is_first;
            endpoint.stop(Ending::OutOfOutput);
            return false;
        }
        self.endpoints[1 - side].backlog.extend(&text);
        let has_spoken = !text.is_empty();
        match self.turns.last_mut() {
            _ if !has_spoken || self.dismissed_at.is_some() => {}
            Some(turn) if turn.speaker == speaker => turn.text.extend(text),
            _ => self.turns.push(Turn { speaker, text }),
        }
        has_spoken
    }

    /// Says whether that side is the interactor, and cannot know of an end of the solution.
    fn is_interactor_first(&self, side: usize) -> bool {
        let [solution, interactor] = &self.endpoints;
        SPEAKERS[side] == Speaker::Interactor && (interactor.stdin.is_some() || solution.is_running())
    }

    /// As with a pipe, a program's input ends when the other has closed its output.
    fn pass_on_hang_ups(&mut self) {
        let fewest_looks = self.endpoints.iter().map(|endpoint| endpoint.still_looks).min().unwrap_or(0);
        let every = if platform().abilities().shows_waits { LOOKS_TO_SUSPECT } else { LOOKS_TO_SUSPECT_BLINDLY };
        if fewest_looks == 0 || !fewest_looks.is_multiple_of(every) || !self.endpoints.iter().all(Endpoint::is_running)
        {
            return;
        }
        for side in 0..SPEAKERS.len() {
            let listener = &self.endpoints[side];
            let is_listening = listener.stdin.is_some() && listener.backlog.is_empty() && !listener.is_sleeping();
            if is_listening && self.endpoints[1 - side].has_hung_up() {
                (self.endpoints[side].stdin, self.endpoints[side].still_looks) = (None, 0);
            }
        }
    }

    fn hold_to_limits(&mut self) -> Result<()> {
        self.endpoints.iter_mut().for_each(Endpoint::measure);
        let cpu = self.endpoints.iter().map(|endpoint| endpoint.usage.cpu).sum();
        self.waiting.note(self.wall, cpu, || self.endpoints.iter().any(Endpoint::is_busy));
        let [solution, interactor] = &mut self.endpoints;
        // Neither is charged for the time that it waits for the other.
        let its_wait = self.parted_at.map_or(Duration::ZERO, |parted_at| self.waiting.time - parted_at);
        match interactor.overrun(its_wait) {
            Some(_) if solution.is_running() && !interactor.backlog.is_empty() => self.break_off(Standstill::Flood),
            Some(ending) => self.stop_the_interactor(ending),
            None => self.hold_the_solution_to_its_limits()?,
        }
        Ok(())
    }

    fn hold_the_solution_to_its_limits(&mut self) -> Result<()> {
        let [solution, interactor] = &mut self.endpoints;
        let is_kept_waiting = interactor.is_running() && interactor.is_sleeping();
        // This tells as much where the system does not say what each waits for.
        let is_not_heard = interactor.is_running()
            && !interactor.has_read_everything()
            && solution.has_read_everything()
            && !solution.waits_for(Wait::ForTheClock);
        match solution.overrun(self.waiting.time) {
            Some(Ending::Stalled) if is_not_heard || is_kept_waiting && solution.waits_for(Wait::ToRead) => {
                self.stop_the_interactor(Ending::Stalled)
            }
            Some(Ending::Stalled) if interactor.is_running() && solution.waits_for(Wait::ToWrite) => {
                self.break_off(Standstill::Flood)
            }
            Some(Ending::Stalled)
                if interactor.is_running()
                    && !solution.waits_for(Wait::ForTheClock)
                    && solution.has_read_everything() =>
            {
                if platform().abilities().shows_waits || self.stirs_at_the_end_of_its_input()? {
                    self.break_off(Standstill::BothListen);
                } else {
                    self.interactor_ended_first = true;
                    self.endpoints[1].stop(Ending::Stalled);
                }
            }
            Some(ending) => {
                solution.stop(ending);
                while self.pass_on(0) {}
            }
            None => {}
        }
        Ok(())
    }

    /// Tells an interactor that waits for input from one that hangs, where the system does not. This ends the dialogue.
    fn stirs_at_the_end_of_its_input(&mut self) -> Result<bool> {
        self.endpoints[0].stop(Ending::Stalled);
        (self.endpoints[1].stdin, self.dismissed_at) = (None, Some(self.wall));
        for _ in 0..LOOKS_TO_STIR {
            if self.relay()? {
                return Ok(true);
            }
            interrupt::check()?;
            self.endpoints[1].look();
        }
        Ok(self.endpoints[1].is_busy())
    }

    fn stop_the_interactor(&mut self, ending: Ending) {
        self.interactor_ended_first = self.is_interactor_first(1);
        self.endpoints[1].stop(ending);
    }

    fn break_off(&mut self, standstill: Standstill) {
        self.standstill = Some(standstill);
        self.endpoints.iter_mut().for_each(|endpoint| endpoint.stop(Ending::Stalled));
    }

    /// Ends an endpoint's input, or its program, when its time has come.
    fn steer(&mut self) {
        let [solution, interactor] = &mut self.endpoints;
        let is_stuck = |endpoint: &Endpoint| endpoint.still_looks >= LOOKS_TO_BE_SURE && endpoint.is_blocked();
        let (left, still_counts) = match (solution.is_running(), interactor.is_running()) {
            (true, true) if is_stuck(solution) && is_stuck(interactor) => {
                let standstill =
                    if solution.waits_for(Wait::ToWrite) { Standstill::Flood } else { Standstill::BothListen };
                return self.break_off(standstill);
            }
            (true, true) | (false, false) => return,
            (true, false) => (solution, interactor.has_exited_with(self.accepting_code)),
            (false, true) => {
                let looks = if interactor.waits_for(Wait::ToRead) { LOOKS_TO_BE_SURE } else { LOOKS_TO_GIVE_UP };
                let wants_more = interactor.still_looks >= looks && interactor.has_read_everything();
                self.parted_at.get_or_insert(self.waiting.time);
                if !solution.has_exited_with(0) && !wants_more && interactor.stdin.is_some() {
                    return;
                }
                (interactor, solution.has_exited_with(0))
            }
        };
        if left.backlog.is_empty() {
            left.stdin = None;
        }
        if !still_counts && self.wall >= *self.dismissed_at.get_or_insert(self.wall) + GRACE {
            left.stop(Ending::Stalled);
        }
    }

    fn into_run(self) -> Result<Run> {
        let Conversation { endpoints: [solution, interactor], turns, interactor_ended_first, standstill, .. } = self;
        ensure!(!solution.writes_where_it_should_read() && !interactor.writes_where_it_should_read(), FifosReversed);
        let is_overruled = interactor_ended_first && !interactor.has_exited_with(self.accepting_code);
        let limits = solution.request.limits;
        let mut run = solution.into_run()?;
        if is_overruled {
            (run.ending, run.cpu, run.memory) =
                (Ending::Exit(0), run.cpu.min(limits.time), run.memory.min(limits.memory));
        } else {
            let own = turns.iter().filter(|turn| turn.speaker == Speaker::Solution);
            run.output = own.flat_map(|turn| &turn.text).copied().collect();
        }
        let dialogue = Dialogue { turns, interactor: interactor.into_run()?, interactor_ended_first, standstill };
        Ok(Run { dialogue: Some(Box::new(dialogue)), ..run })
    }
}
