//! What an engine prints, in UCI and in XBoard's protocol, while it is started and asked to search.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::variant::VariantPosition;
use rankfile_engine::wire::{Command, Protocol, Request, Root, Session, read_line};
use rankfile_engine::{Limit, TimeControl};

fuzz_target!(|printed: &[u8]| {
    let position = VariantPosition::default();
    for protocol in [Protocol::Uci, Protocol::XBoard] {
        let (fen, turn) = (position.fen().to_string(), position.turn());
        let root =
            Root { variant: "chess".into(), is_chess960: false, fen, moves: "".into(), turn };
        let search = Command::Search(Request::new(root, Some(Limit::new().depth(2))).into());
        let mut session = Session::new(protocol, None);
        session.begin(Command::Start);
        // Each form feed is a new search, and the lines come in pieces.
        for part in printed.split(|&byte| byte == 0x0c) {
            let ticket = session.begin(search.clone());
            part.chunks(61).for_each(|piece| session.feed(piece, |_| {}));
            while session.mailbox(ticket).and_then(|it| it.next_report()).is_some() {}
            let sent = session.take_output();
            assert!(sent.is_empty() || sent.ends_with('\n'));
        }
    }
    let text = String::from_utf8_lossy(printed);
    let _ = text.parse::<TimeControl>();
    let mut line = position;
    read_line(position, &text).into_iter().for_each(|played| line.play(played).unwrap());
});
