//! Builds that go on beside the workers, for programs that the first cases can do without.

use crate::task::{Program, ProgramId};
use parking_lot::{Condvar, Mutex};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

pub struct Meanwhile(Arc<Site>);

struct Site {
    build: Box<dyn Fn(&Program) + Send + Sync>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Program>,
    begun: Vec<ProgramId>,
    ended: Vec<ProgramId>,
    threads: usize,
}

impl Meanwhile {
    pub fn new(build: impl Fn(&Program) + Send + Sync + 'static) -> Meanwhile {
        Meanwhile(Arc::new(Site { build: Box::new(build), queue: Mutex::default(), changed: Condvar::new() }))
    }

    /// Queues those that are new, and lets so many builds run at once.
    pub fn add(&self, programs: &[Program], at_once: usize) {
        let mut queue = self.0.queue.lock();
        for program in programs {
            if !queue.begun.contains(&program.id) && queue.waiting.iter().all(|known| known.id != program.id) {
                queue.waiting.push_back(program.clone());
            }
        }
        for _ in 0..at_once.saturating_sub(queue.threads).min(queue.waiting.len()) {
            queue.threads += 1;
            let site = Arc::clone(&self.0);
            std::thread::spawn(move || site.work());
        }
    }

    /// Waits for at most so long, and says whether the builds of these are over.
    pub fn wait_for(&self, programs: &[Program], most: Duration) -> bool {
        let is_at_work = |queue: &mut Queue| programs.iter().any(|program| !queue.ended.contains(&program.id));
        let mut queue = self.0.queue.lock();
        self.0.changed.wait_while_for(&mut queue, is_at_work, most);
        !is_at_work(&mut queue)
    }

    /// Starts no further build, until it is queued again.
    pub fn clear(&self) {
        self.0.queue.lock().waiting.clear();
    }

    pub fn wait_until_idle(&self) {
        self.0.changed.wait_while(&mut self.0.queue.lock(), |queue| queue.threads > 0);
    }
}

impl Drop for Meanwhile {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Site {
    fn work(&self) {
        let mut queue = self.queue.lock();
        while let Some(program) = queue.waiting.pop_front() {
            queue.begun.push(program.id);
            parking_lot::MutexGuard::unlocked(&mut queue, || (self.build)(&program));
            queue.ended.push(program.id);
            self.changed.notify_all();
        }
        queue.threads -= 1;
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::task::Role;
    use std::sync::mpsc;

    #[test]
    fn each_is_built_once_and_a_cleared_one_only_when_it_is_queued_again() {
        let ((begun, has_begun), (finish, may_finish)) = (mpsc::channel(), mpsc::channel());
        let may_finish = Mutex::new(may_finish);
        let meanwhile = Meanwhile::new(move |program| {
            begun.send(program.name.clone()).unwrap();
            may_finish.lock().recv().unwrap()
        });
        let programs = ["a", "b"].map(|name| Program::here(Role::Solution, name));
        meanwhile.add(&programs, 1);
        assert_eq!(has_begun.recv().unwrap(), "a");
        meanwhile.clear();
        (0..2).for_each(|_| finish.send(()).unwrap());
        meanwhile.wait_until_idle();
        assert!(!meanwhile.wait_for(&programs, Duration::ZERO));
        meanwhile.add(&programs, 1);
        assert!(meanwhile.wait_for(&programs, Duration::MAX));
        assert_eq!(Vec::from_iter(has_begun.try_iter()), ["b"]);
    }
}
