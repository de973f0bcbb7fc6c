fn harness_reach(line: usize) {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static SEEN: [AtomicBool; (1 << 20) + 1] = [const { AtomicBool::new(false) }; (1 << 20) + 1];
    if !SEEN[line].load(Relaxed) {
        SEEN[line].store(true, Relaxed);
        eprintln!("harness-reached {}", line);
    }
}
