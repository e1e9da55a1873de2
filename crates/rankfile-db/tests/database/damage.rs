//! A damaged file gives an error that names it, or changes no answer.

use std::fs;
use std::path::{Path, PathBuf};

use rankfile::chess::variant::VariantPosition;
use rankfile_db::{Database, Error, ErrorKind, Stage, Writer};
use rankfile_pgn::Filter;
use rankfile_pgn::pipeline::Pipeline;

use crate::support::{Games, find, import, import_with, new_path, text_of};

fn files_of(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.filter(|path| !path.ends_with("rankfile.lock")).collect();
    files.sort();
    files
}

/// Each question opens the database anew, so that it must find the damage by itself.
fn answers(path: &Path, positions: &[VariantPosition]) -> [Result<String, Error>; 5] {
    let ask = |question: &dyn Fn(Database) -> Result<String, Error>| {
        question(Database::open(path)?.threads(1))
    };
    let (player, ending) =
        (Filter::new().player("tal").unwrap(), Filter::new().material("KR*vKR*").unwrap());
    let there = Filter::new().position(&positions[0].fen()).unwrap();
    let explore =
        |it: Database, filter| Ok(format!("{:?}", it.explorer(filter).explore_many(positions)?));
    let all = Filter::new();
    [
        ask(&|it| explore(it, &all)),
        ask(&|it| explore(it, &player)),
        ask(&|it| Ok(it.count(&ending)?.to_string())),
        ask(&|it| Ok(format!("{} {}", it.len(), it.count(&there)?))),
        ask(&|it| Ok(format!("{:?}", find(&it, &player)?))),
    ]
}

#[test]
fn damaged_copies_never_give_a_wrong_answer() {
    let ((_folder, path), mut games) = (new_path(), Games::new(5));
    import_with(&path, Stage::new(&path).segment_games(500), games.pgn(700), false);
    import(&path, games.pgn(60));
    let some = Pipeline::new(Filter::new().result("0-1").unwrap()).limit(20);
    Writer::open(&path).unwrap().remove(&some).unwrap();
    let positions: Vec<_> = (0..8).map(|_| games.position()).collect();
    let (sound, files, mut refusals) =
        (answers(&path, &positions).map(Result::unwrap), files_of(&path), 0);
    assert_eq!(files.len(), 10);

    for round in 0..400 {
        let file = &files[round % files.len()];
        let original = fs::read(file).unwrap();
        let (mut bytes, at) = (original.clone(), games.random.below(original.len()));
        match games.random.below(10) {
            0 => bytes.truncate(at),
            1 => bytes.push(0),
            2 => bytes[at..].iter_mut().take(4096).for_each(|byte| *byte = 0),
            3 => bytes = fs::read(games.random.pick(&files)).unwrap(),
            4 => bytes.rotate_left(at),
            _ => bytes[at] ^= 1 << games.random.below(8),
        }
        if bytes == original {
            continue;
        }
        if round < files.len() { fs::remove_file(file) } else { fs::write(file, bytes) }.unwrap();

        let found = Database::verify(&path).unwrap_or_else(|later_version| vec![later_version]);
        assert_eq!(Vec::from_iter(found.iter().map(Error::path)), [file]);
        for (answer, sound) in answers(&path, &positions).iter().zip(&sound) {
            match answer {
                Ok(answer) => assert_eq!(answer, sound, "{file:?}"),
                Err(error) => assert_eq!(error.path(), file),
            }
            refusals += usize::from(answer.is_err());
        }
        fs::write(file, original).unwrap();
    }
    assert!(refusals > 500, "{refusals}");
}

#[test]
fn a_later_version_is_refused_and_left_alone() {
    let (_folder, path) = new_path();
    import(&path, "1. e4 *");
    let catalog = path.join("rankfile.catalog");
    let later = fs::read_to_string(&catalog).unwrap().replace("\"version\":1", "\"version\":2");
    fs::write(&catalog, later).unwrap();
    let before = files_of(&path);
    for error in [Database::open(&path).unwrap_err(), Writer::create(&path).unwrap_err()] {
        assert_eq!((error.kind(), error.path()), (ErrorKind::LaterVersion, &*catalog));
    }
    assert_eq!(files_of(&path), before);
}

#[test]
fn a_lost_catalogue_costs_no_file() {
    let (_folder, path) = new_path();
    import(&path, "1. e4 *");
    fs::remove_file(path.join("rankfile.catalog")).unwrap();
    assert_eq!(Writer::create(&path).unwrap_err().kind(), ErrorKind::Damaged);
    assert_eq!(files_of(&path).len(), 3);
}

#[test]
fn compacting_mends_what_is_derived_and_never_copies_damage() {
    let (_folder, path) = new_path();
    import(&path, Games::new(1).pgn(500));
    let sound = text_of(&path);
    for ending in ["index", "parquet", "games"] {
        let file =
            files_of(&path).into_iter().find(|it| it.extension().unwrap() == ending).unwrap();
        let mut bytes = fs::read(&file).unwrap();
        bytes[5000.min(fs::metadata(&file).unwrap().len() as usize / 2)] ^= 1;
        fs::write(&file, bytes).unwrap();
        match Writer::open(&path).unwrap().compact() {
            Ok(()) => {
                assert!(Database::verify(&path).unwrap().is_empty() && text_of(&path) == sound)
            }
            Err(error) => {
                assert_eq!((ending, error.path(), file.exists()), ("games", &*file, true))
            }
        }
    }
    assert_eq!(Database::verify(&path).unwrap().len(), 1);
}

/// What checksums cannot catch, as a faulty writer would leave it.
#[test]
fn nonsense_with_right_checksums_is_no_crash() {
    const PAGE: usize = 512;
    const INDEX_SEED: u32 = 1_732_909_442 ^ 1 << 31;
    let ((_folder, path), mut games) = (new_path(), Games::new(6));
    import(&path, games.pgn(150));
    let positions: Vec<_> = (0..12).map(|_| games.position()).collect();
    let catalog = fs::read_to_string(path.join("rankfile.catalog")).unwrap();
    let catalog: serde_json::Value = serde_json::from_str(catalog.lines().next().unwrap()).unwrap();
    let seed = catalog["segments"][0]["seed"].as_u64().unwrap() as u32;
    for (name, seed) in [("00000001.games", seed), ("00000001.index", seed ^ INDEX_SEED)] {
        let (original, mut refusals) = (fs::read(path.join(name)).unwrap(), 0);
        for _ in 0..300 {
            let mut bytes =
                original[..original.len() - 4 * original.len().div_ceil(PAGE + 4)].to_vec();
            for _ in 0..games.random.pick(&[1, 1, 5, 40]) {
                let reach = games.random.pick(&[400, bytes.len(), bytes.len(), bytes.len()]);
                bytes[games.random.below(reach)] = games.random.below(256) as u8;
            }
            let checksum = |(page, bytes)| {
                let mut hasher = crc32fast::Hasher::new_with_initial(seed.wrapping_add(page));
                hasher.update(bytes);
                hasher.finalize().to_le_bytes()
            };
            let checksums: Vec<_> = (0..).zip(bytes.chunks(PAGE)).flat_map(checksum).collect();
            fs::write(path.join(name), [bytes, checksums].concat()).unwrap();
            for error in answers(&path, &positions).into_iter().filter_map(Result::err) {
                assert!(
                    error.kind() == ErrorKind::Damaged && !error.to_string().contains("checksum"),
                    "{error}"
                );
                refusals += 1;
            }
        }
        assert!(refusals > 0);
        fs::write(path.join(name), original).unwrap();
    }
}
