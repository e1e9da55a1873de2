//! Writes the table of sliding attacks, which is too large for constant evaluation.
//!
//! A square's multiplier maps each set of pieces that can block it to a slot of its own, or to
//! one shared only with sets that leave the same attacks. Any number that does so would serve;
//! these were found by trying sparse random ones, and are checked here.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// A step as (files, ranks).
type Step = (i32, i32);

fn main() {
    choose_kernels();
    write_sliders();
    println!("cargo::rerun-if-changed=build.rs");
}

/// Sets `x86_simd` for x86-64, but not for its targets that keep off the vector registers, as
/// those for operating systems and firmware do; `arm_simd` likewise; and `simd` for either.
fn choose_kernels() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |feature: &str| target("FEATURE").split(',').any(|name| name == feature);
    println!("cargo::rustc-check-cfg=cfg(simd, x86_simd, arm_simd)");
    let family = match target("ARCH").as_str() {
        "x86_64" if has("sse2") => "x86_simd",
        "aarch64" if has("neon") && target("ENDIAN") == "little" => "arm_simd",
        _ => return,
    };
    println!("cargo::rustc-cfg=simd\ncargo::rustc-cfg={family}");
}

fn write_sliders() {
    let (mut source, mut attacks) = (String::new(), Vec::new());
    for (name, steps, multipliers) in [
        ("ROOKS", [(0, 1), (0, -1), (1, 0), (-1, 0)], ROOK_MULTIPLIERS),
        ("BISHOPS", [(1, 1), (-1, -1), (-1, 1), (1, -1)], BISHOP_MULTIPLIERS),
    ] {
        writeln!(source, "const {name}: [Magic; 64] = [").unwrap();
        for (square, multiplier) in (0..).zip(multipliers) {
            let (start, mask) = (attacks.len(), blocking_squares(square, steps));
            let shift = 64 - mask.count_ones();
            writeln!(source, "Magic {{ mask: {mask}, multiplier: {multiplier}, start: {start}, shift: {shift} }},").unwrap();
            attacks.resize(start + (1 << mask.count_ones()), 0);
            for blockers in subsets(mask) {
                let (slot, reached) = (
                    &mut attacks[start + (blockers.wrapping_mul(multiplier) >> shift) as usize],
                    walk(square, steps, blockers),
                );
                assert!(
                    *slot == 0 || *slot == reached,
                    "the multiplier of square {square} collides"
                );
                *slot = reached;
            }
        }
        source += "];\n";
    }
    writeln!(source, "static SLIDING_ATTACKS: [u64; {}] = {attacks:?};", attacks.len()).unwrap();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("sliders.rs"), source).unwrap();
}

/// Each square from `square` to the edge, as a bit.
fn ray(square: i32, (files, ranks): Step) -> Vec<u64> {
    let squares =
        (1..8).map(|distance| (square % 8 + distance * files, square / 8 + distance * ranks));
    squares
        .filter(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (8 * rank + file))
        .collect()
}

/// A piece on the last square of a ray hides nothing.
fn blocking_squares(square: i32, steps: [Step; 4]) -> u64 {
    steps.into_iter().flat_map(|step| ray(square, step).into_iter().rev().skip(1)).sum()
}

fn walk(square: i32, steps: [Step; 4], blockers: u64) -> u64 {
    let up_to_blocker = |ray: Vec<u64>| {
        ray.split_inclusive(|bit| bit & blockers != 0)
            .next()
            .map_or(0, |seen| seen.iter().sum::<u64>())
    };
    steps.into_iter().map(|step| up_to_blocker(ray(square, step))).sum()
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}

#[rustfmt::skip]
const ROOK_MULTIPLIERS: [u64; 64] = [
    0x21800081a0504000, 0x1340046001409000, 0x0880082004100080, 0x1280100008020480,
    0x2080028400080080, 0x0100010002040008, 0x0180020001000280, 0x8100110008204082,
    0x9000800270814000, 0x2100400020100040, 0x0000802000801000, 0x00060008c0120420,
    0x10c0800400800800, 0x0006000600083004, 0x4054001008220401, 0x00490000a0421100,
    0x0020208000400080, 0x004040c000201001, 0x4020838020005001, 0x0280090010010020,
    0x0002020010200804, 0x0000808002000401, 0x0200040001821048, 0x4002020004408924,
    0x0290308880004001, 0x0440080020201000, 0x1420200080100088, 0x0004420200201008,
    0xa011000500080012, 0x0214000480800200, 0x1090100400526108, 0x0000b08a00004c01,
    0x4080002000400050, 0x0000842008804003, 0x3000110243002000, 0x9001002409001000,
    0x4018041101000800, 0x0802000802001004, 0x6404010884001002, 0x8080011082000044,
    0x0000802040008002, 0xc800201000404005, 0x0140402001010010, 0xa020200812020040,
    0x8411000800110004, 0x5800020004008080, 0x1000020190040008, 0x0485008100420004,
    0x8000508001002900, 0x0040804102002200, 0x0008421022008200, 0x0240500081080180,
    0x0508040008008080, 0x8402008002040080, 0x0804011002080400, 0x1008008104004200,
    0x0000102041008001, 0x2080a10150844001, 0x0206005240204882, 0x1203900018242101,
    0x0001001004180013, 0x0001000400080201, 0x0028010082281044, 0x0400040021005082,
];

#[rustfmt::skip]
const BISHOP_MULTIPLIERS: [u64; 64] = [
    0x00100248090c0010, 0x0410100101002441, 0xbc0401120208a200, 0x600404108008e000,
    0x0154142024080404, 0x4002080404000300, 0x9004108288200420, 0x4089040084014882,
    0x8007104230041084, 0x0008200104009090, 0x0020040862004040, 0x4001080a10200000,
    0x2004040504148001, 0x0101008221200222, 0x0000404128084000, 0x2000108851082002,
    0x0040000405084a01, 0x1102c05004080080, 0x8504004808440008, 0x4488001402c14800,
    0x1008800400e00012, 0x0002020040422018, 0x02c5302c01080200, 0x1801000084010100,
    0x0250482011208109, 0x0204202044010400, 0x00004800c1080100, 0x200408000c010410,
    0x0060488084002000, 0x02008200040a0200, 0x000204818200f000, 0x1402020a00490080,
    0x4008044100844820, 0x8c05040200511050, 0x1081804040240c00, 0x0208042008040100,
    0x1040010100041040, 0x4004408a00008800, 0x0008034114040580, 0x0402105040010c01,
    0x3000841040208904, 0x0101472410002001, 0x40000a0804020200, 0x0080020204230200,
    0x0000080104008040, 0x0140314040800101, 0x0008622442415c05, 0x1084080841000042,
    0x1501008805400410, 0x0000420084210440, 0x0423410090904300, 0x0002800104a80410,
    0x8084071002088118, 0x0140200510268278, 0x2210600244004400, 0x0024043438420000,
    0x0402420044224082, 0x020000c90a886000, 0x3400204d00809000, 0x9008601000460804,
    0x0400d00040050104, 0x0000041002502441, 0x4010401019021888, 0x0040920800528080,
];
