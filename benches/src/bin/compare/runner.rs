//! Runs the contenders of one row in turn, and prints the ratio of their median times.

use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::UsageWho::RUSAGE_CHILDREN;
use rankfile_benches::cpu_seconds;

pub const RANKFILE: &str = "../target/release/rankfile";
pub const RELEASE: &str = "target/baseline/target/release/rankfile";
const OURS: &str = "target/release/ours";
const RELEASED_WORKER: &str = "target/baseline/target/release/ours";
const NATIVE_WORKER: &str = "target/peers/ours";
const PEERS: &str = "target/peers/peers";

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    program: &'static str,
    arguments: Vec<String>,
    is_portable: bool,
    /// Whether the release cannot do this work.
    is_new: bool,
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
            is_new: false,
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

    /// Our worker as the peers' is built, rather than with Cargo's defaults.
    pub fn built_alike(self) -> Self {
        Self { program: NATIVE_WORKER, ..self }
    }

    pub fn unreleased(self) -> Self {
        Self { is_new: true, ..self }
    }

    /// The same work as the release does it.
    fn released(&self) -> Option<Self> {
        let program = if self.program == RANKFILE { RELEASE } else { RELEASED_WORKER };
        (!self.is_new).then(|| Self { name: "the release".into(), program, ..self.clone() })
    }

    /// The seconds of CPU time and the answer of one run.
    pub fn run(&self) -> (f64, String) {
        let mut command = Command::new(self.program);
        command
            .args(&self.arguments)
            .env("RANKFILE_PORTABLE", if self.is_portable { "1" } else { "" })
            .stdin(Stdio::null());
        let started = cpu_seconds(RUSAGE_CHILDREN);
        let output = command.output().expect(self.program);
        let seconds = cpu_seconds(RUSAGE_CHILDREN) - started;
        assert!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let printed = String::from_utf8(output.stdout).unwrap();
        let is_worker = [OURS, NATIVE_WORKER, RELEASED_WORKER, PEERS].contains(&self.program);
        match printed.split_once(' ').filter(|_| is_worker) {
            Some((own_seconds, printed)) => (own_seconds.parse().unwrap(), (self.answer)(printed)),
            None => (seconds, (self.answer)(&printed)),
        }
    }
}

#[derive(Clone)]
pub struct Runner {
    wanted: Vec<String>,
    rounds: usize,
    uses_wall_time: bool,
}

impl Runner {
    pub fn new() -> Self {
        println!(
            "| Work | Against | Their speed | Our speed | Ratio | Portable | Over the release |\n|---|---|--:|--:|--:|--:|--:|"
        );
        let rounds =
            std::env::var("ROUNDS").map_or(5, |rounds| rounds.parse().expect("ROUNDS is a number"));
        Self { wanted: rankfile_benches::arguments(), rounds, uses_wall_time: false }
    }

    /// For work on several threads.
    pub fn by_wall_time(&self) -> Self {
        Self { uses_wall_time: true, ..self.clone() }
    }

    /// For work so long that noise does not matter.
    pub fn once(&self) -> Self {
        Self { rounds: 1, ..self.clone() }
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
        let portable = (![RANKFILE, RELEASE].contains(&theirs[0].program)
            && ours.program != NATIVE_WORKER)
            .then_some(portable);
        let released = ours.released().filter(|_| theirs[0].program != RELEASE);
        let contenders: Vec<_> =
            [&ours].into_iter().chain(theirs).chain(&portable).chain(&released).collect();
        let (mut times, mut agreed) = (vec![Vec::new(); contenders.len()], None);
        for _ in 0..self.rounds {
            for (contender, times) in contenders.iter().zip(&mut times) {
                let started = Instant::now();
                let (seconds, answer) = contender.run();
                let wall_seconds = started.elapsed().as_secs_f64();
                assert_eq!(
                    agreed.get_or_insert_with(|| answer.clone()),
                    &answer,
                    "{title}: {} disagrees",
                    contender.name
                );
                times.push(if self.uses_wall_time { wall_seconds } else { seconds });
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
        let cell = |ratio: Option<f64>| ratio.map_or(String::new(), |ratio| format!("{ratio:.2}x"));
        let portable = cell(portable.map(|_| speeds[1 + theirs.len()] / speed));
        let released = cell(released.map(|_| speeds[0] / speeds[speeds.len() - 1]));
        let shown = |speed: f64| format!("{speed:.0$} {unit}/s", usize::from(speed < 100.0));
        println!(
            "| {title} | {} | {} | {} | **{:.2}x** | {portable} | {released} |",
            best.name,
            shown(*speed),
            shown(speeds[0]),
            speeds[0] / speed
        );
    }
}
