use std::fs;
use std::path::Path;

use fastrand::Rng;
use rankfile_syzygy::{TablebaseErrorKind, Tablebases};

use crate::made::{folder_with, rook_table};
use crate::{at, corpus, names, public_tables, random_position};

/// Probes without checksums, so that the damage gets as far as it can. Returns the refusals.
fn probe_at_random(folders: &[&Path], name: &str, random: &mut Rng) -> usize {
    let tables = Tablebases::open(folders).unwrap().checksums(false);
    let errors = (0..30).filter_map(|_| tables.probe(&random_position(name, random)).err());
    errors.inspect(|error| assert_eq!(error.kind(), TablebaseErrorKind::Damaged, "{error}")).count()
}

#[test]
fn a_table_that_is_cut_off_anywhere_is_refused() {
    let whole = rook_table();
    for length in 0..whole.len() {
        let folder = folder_with("KRvK.rtbw", &whole[..length]);
        let tables = Tablebases::open([&folder]).unwrap().checksums(false);
        let error = tables.wdl(&at("k7/8/8/8/8/8/8/1R5K w - -")).unwrap_err();
        assert!(error.to_string().ends_with("KRvK.rtbw is damaged: it is cut off"), "{error}");
    }
}

#[test]
fn no_wrong_bit_causes_a_panic() {
    let (mut random, mut refusals) = (Rng::with_seed(5), 0);
    for bit in 0..8 * 70 {
        let mut bytes = rook_table();
        bytes[bit / 8] ^= 1 << (bit % 8);
        refusals +=
            probe_at_random(&[folder_with("KRvK.rtbw", &bytes).path()], "KRvK", &mut random);
    }
    assert!(refusals > 0);
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn damage_to_a_public_table_is_noticed_and_causes_no_panic() {
    let (sound, mut random) = (public_tables(), Rng::with_seed(6));
    for name in [names(3), names(4)].concat().iter().cycle().take(700) {
        let file = format!("{name}.{}", if random.bool() { "rtbw" } else { "rtbz" });
        let mut bytes = fs::read(corpus().join(&file)).unwrap();
        let reach = bytes.len().min(1 << random.usize(4..20));
        bytes[random.usize(..reach)] ^= random.u8(1..);
        let folder = folder_with(&file, &bytes);
        probe_at_random(&[folder.path(), &corpus()], name, &mut random);

        let checked = Tablebases::open([folder.path(), &corpus()]).unwrap();
        for position in (0..10).map(|_| random_position(name, &mut random)) {
            match checked.probe(&position) {
                Err(error) => assert!(error.to_string().contains(&file), "{error}"),
                answer => assert_eq!(answer, sound.probe(&position)),
            }
        }
    }
}
