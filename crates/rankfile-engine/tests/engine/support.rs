use std::time::{Duration, Instant};

use rankfile::chess::{History, Move, Position};
use rankfile_engine::{Analysis, Launch, Limit, Result, Search};
use tempfile::TempDir;

const USUAL: &str = r#"
    uci) echo 'id name Script 1'
         echo 'option name Hash type spin default 16 min 1 max 64'
         echo 'option name Book type string default <empty>'
         echo 'option name Clear Hash type button'
         echo 'option name Ponder type check default false'
         echo 'option name MultiPV type spin default 1 min 1 max 9'
         echo 'option name UCI_Chess960 type check default false'
         echo 'option name UCI_Variant type combo default chess var chess var 3check'
         echo uciok;;
    isready) echo readyok;;
    go*) echo 'bestmove e2e4';;
    quit) exit;;
"#;

/// An engine that answers by some arms of a shell's `case`, and otherwise as usual. It can keep
/// files in `$dir`, and writes what it is told to `$dir/log`.
pub struct Script {
    pub launch: Launch,
    pub folder: TempDir,
}

impl Script {
    pub fn new(arms: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let text = format!(
            r#"dir=$0; echo $$ >> "$dir/pids"
            while read -r line; do echo "$line" >> "$dir/log"; case $line in {arms} {USUAL} esac; done"#
        );
        let launch = Launch::new("sh").argument("-c").argument(text).argument(folder.path());
        Self { launch, folder }
    }

    /// One that is expected to time out, and is not waited for long.
    pub fn slow(arms: &str) -> Self {
        let script = Self::new(arms);
        Self { launch: script.launch.timeout(Duration::from_secs(1)), ..script }
    }

    pub fn read(&self, name: &str) -> Vec<String> {
        let text = std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        text.lines().map(Into::into).collect()
    }

    pub fn search(&self, search: &Search) -> Result<Analysis> {
        self.launch.start()?.search(search)
    }

    /// Asserts that each process in `$dir/pids` ends.
    #[track_caller]
    pub fn assert_gone(&self) {
        let start = Instant::now();
        while self.read("pids").iter().any(|pid| is_running(pid)) {
            assert!(start.elapsed() < Duration::from_secs(10), "an engine lives on");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

fn is_running(pid: &str) -> bool {
    let state = std::fs::read_to_string(format!("/proc/{pid}/stat"));
    state.is_ok_and(|state| !state.contains(") Z "))
}

pub fn game(moves: &str) -> History {
    let mut game = History::new(Position::default());
    for san in moves.split_whitespace() {
        game.play(game.position().parse_san(san).unwrap()).unwrap();
    }
    game
}

pub fn shallow(moves: &str) -> Search {
    Search::of_game(&game(moves), Limit::new().depth(1))
}

pub fn uci(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}
