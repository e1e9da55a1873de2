//! Runs the contenders of one row in turn, and prints the ratio of their median times.

use std::process::{Command, Stdio};
use std::time::Instant;

pub const RANKFILE: &str = "../target/release/rankfile";
const OURS: &str = "target/release/ours";
const PEERS: &str = "target/peers/peers";

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    program: &'static str,
    arguments: Vec<String>,
    is_portable: bool,
    /// Makes the answer that is compared from what was printed.
    answer: fn(&str) -> String,
}

impl Contender {
    fn new(name: &str, program: &'static str, arguments: &str) -> Self {
        let arguments = arguments.split(' ').map(String::from).collect();
        Self {
            name: name.into(),
            program,
            arguments,
            is_portable: false,
            answer: |printed| printed.trim().into(),
        }
    }

    /// A job of our own worker.
    pub fn library(arguments: &str) -> Self {
        Self::new("rankfile", OURS, arguments)
    }

    /// A job of the peers' worker, whose first argument names the peer.
    pub fn peer(arguments: &str) -> Self {
        Self::new(arguments.split(' ').next().unwrap(), PEERS, arguments)
    }

    /// Any program. Its time includes its start, which a worker's does not.
    pub fn command(name: &str, program: &'static str, arguments: &str) -> Self {
        Self::new(name, program, arguments)
    }

    pub fn answering(self, answer: fn(&str) -> String) -> Self {
        Self { answer, ..self }
    }

    /// The seconds and the answer of one run.
    pub fn run(&self) -> (f64, String) {
        let mut command = Command::new(self.program);
        command
            .args(&self.arguments)
            .env("RANKFILE_PORTABLE", if self.is_portable { "1" } else { "" })
            .stdin(Stdio::null());
        let started = Instant::now();
        let output = command.output().expect(self.program);
        let seconds = started.elapsed().as_secs_f64();
        assert!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let printed = String::from_utf8(output.stdout).unwrap();
        match printed.split_once(' ').filter(|_| [OURS, PEERS].contains(&self.program)) {
            Some((own_seconds, printed)) => (own_seconds.parse().unwrap(), (self.answer)(printed)),
            None => (seconds, (self.answer)(&printed)),
        }
    }
}

pub struct Runner {
    wanted: Vec<String>,
    rounds: usize,
}

impl Runner {
    pub fn new() -> Self {
        println!(
            "| Work | Against | Their speed | Our speed | Ratio | Portable |\n|---|---|--:|--:|--:|--:|"
        );
        let rounds =
            std::env::var("ROUNDS").map_or(5, |rounds| rounds.parse().expect("ROUNDS is a number"));
        Self { wanted: rankfile_benches::arguments(), rounds }
    }

    pub fn wants(&self, title: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|word| title.contains(word))
    }

    /// Compares `ours` with the fastest of `theirs`, on `amount` of work in `unit` a second.
    pub fn compare(
        &self,
        title: &str,
        (amount, unit): (f64, &str),
        ours: Contender,
        theirs: &[Contender],
    ) {
        if !self.wants(title) {
            return;
        }
        let portable = Contender { is_portable: true, ..ours.clone() };
        let is_against_us = theirs[0].program == RANKFILE;
        let contenders: Vec<_> = [&ours]
            .into_iter()
            .chain(theirs)
            .chain((!is_against_us).then_some(&portable))
            .collect();
        let (mut times, mut agreed) = (vec![Vec::new(); contenders.len()], None);
        for _ in 0..self.rounds {
            for (contender, times) in contenders.iter().zip(&mut times) {
                let (seconds, answer) = contender.run();
                assert_eq!(
                    agreed.get_or_insert_with(|| answer.clone()),
                    &answer,
                    "{title}: {} disagrees",
                    contender.name
                );
                times.push(seconds);
            }
        }
        let median = |mut times: Vec<f64>| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        };
        let speeds: Vec<f64> = times.into_iter().map(|times| amount / median(times)).collect();
        let (best, speed) = theirs
            .iter()
            .zip(&speeds[1..])
            .max_by(|left, right| left.1.total_cmp(right.1))
            .unwrap();
        let portable = speeds
            .get(1 + theirs.len())
            .map_or(String::new(), |portable| format!("{:.2}x", portable / speed));
        let shown = |speed: f64| format!("{speed:.0$} {unit}/s", usize::from(speed < 100.0));
        println!(
            "| {title} | {} | {} | {} | **{:.2}x** | {portable} |",
            best.name,
            shown(*speed),
            shown(speeds[0]),
            speeds[0] / speed
        );
    }
}
