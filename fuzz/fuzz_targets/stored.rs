//! The same bytes as a packed position, as a saved game, and as a list of positions of some game.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::any::{GameName, PositionList, SavedGame};
use rankfile::chess::PackedPosition;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(position) = PackedPosition::unpack(bytes) {
        assert_eq!(PackedPosition::unpack(position.pack().unwrap().as_bytes()), Ok(position));
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(saved) = text.parse::<SavedGame>() {
        let written = saved.to_string();
        assert_eq!(written.parse::<SavedGame>().unwrap().to_string(), written);
    }
    let mut lines = text.lines();
    let Some(name) = lines.next().and_then(|name| name.parse::<GameName>().ok()) else { return };
    let (mut list, mut entries) =
        (PositionList::new(name).any_placement(text.len() % 2 == 0), vec![]);
    (1..).zip(lines).for_each(|(number, line)| entries.extend(list.push_line(number, line)));
    for entry in entries.into_iter().chain(list.finish()) {
        assert!(entry.note.is_none_or(|note| entry.text.get(note).is_some()));
    }
});
