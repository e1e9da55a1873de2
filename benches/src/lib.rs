//! What the two workers share. A worker does the job that its arguments name, and prints
//! the seconds of CPU time that it took and its answer.

pub mod search;

use std::{env, fs};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// How often the FEN jobs go through their file.
pub const FEN_ROUNDS: usize = 20;

pub fn arguments() -> Vec<String> {
    env::args().skip(1).collect()
}

/// The lines of a file.
pub fn lines(path: &str) -> Vec<String> {
    fs::read_to_string(path).expect(path).lines().map(String::from).collect()
}

/// The CPU time so far, of this process or of its children that have ended.
pub fn cpu_seconds(whose: UsageWho) -> f64 {
    let usage = getrusage(whose).unwrap();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

pub fn timed(job: impl FnOnce() -> String) {
    let started = cpu_seconds(UsageWho::RUSAGE_SELF);
    let answer = job();
    println!("{} {answer}", cpu_seconds(UsageWho::RUSAGE_SELF) - started);
}

/// Times `count` on each position of a file of lines such as `FEN; D5 4865609`.
pub fn perft<P>(path: &str, parse: impl Fn(&str) -> P, count: impl Fn(&P, u32) -> u64) {
    let read = |line: &String| {
        let (fen, entry) = line.split_once("; D").expect("a depth");
        (parse(fen), entry.split(' ').next().and_then(|depth| depth.parse().ok()).expect("a depth"))
    };
    let positions: Vec<(P, u32)> = lines(path).iter().map(read).collect();
    timed(|| {
        positions.iter().map(|(position, depth)| count(position, *depth)).sum::<u64>().to_string()
    });
}

/// Times `measure` on each item of `items`, many times over.
pub fn repeat<T>(items: &[T], measure: impl Fn(&T) -> u64) {
    let round =
        |_| items.iter().map(|item| measure(std::hint::black_box(item))).fold(0, u64::wrapping_add);
    timed(|| (0..FEN_ROUNDS).map(round).fold(0, u64::wrapping_add).to_string());
}
