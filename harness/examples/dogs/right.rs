// Takes the barks from a heap in order of time.
// harness-expect: AC
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap().parse::<usize>().unwrap();

    let d = next();
    let wait: Vec<usize> = (0..d).map(|_| next()).collect();
    let mut listeners = vec![Vec::new(); d];
    for _ in 0..next() {
        let (i, j) = (next() - 1, next() - 1);
        listeners[i].push(j);
    }
    let t = next();

    let mut asleep_from = vec![0; d];
    let mut count = vec![0; d];
    let mut heap = BinaryHeap::new();
    asleep_from[0] = 1;
    heap.push(Reverse((0, 0)));
    while let Some(Reverse((now, dog))) = heap.pop() {
        if now > t {
            break;
        }
        count[dog] += 1;
        for &j in &listeners[dog] {
            if asleep_from[j] <= now {
                asleep_from[j] = now + wait[j] + 1;
                heap.push(Reverse((now + wait[j], j)));
            }
        }
    }
    for c in count {
        println!("{}", c);
    }
}
