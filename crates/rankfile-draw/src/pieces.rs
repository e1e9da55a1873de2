//! The shapes of the chess pieces, each in a square of 100.

use rankfile::chess::Role;

pub(crate) struct Shape {
    /// Filled with the piece's colour and outlined, from back to front.
    pub(crate) bodies: &'static [&'static str],
    /// Lines on the bodies, in the opposite colour.
    pub(crate) details: &'static str,
}

const FOOT: &str = "M27 79H73Q79 79 79 85V88H21V85Q21 79 27 79Z";

pub(crate) fn shape(role: Role) -> Shape {
    match role {
        Role::Pawn => Shape {
            bodies: &[
                "M43 49C43 64 39 73 33 79H67C61 73 57 64 57 49Z",
                "M50 20A12.5 12.5 0 1 0 50 45A12.5 12.5 0 1 0 50 20Z",
                "M39.5 43H60.5A3.5 3.5 0 0 1 60.5 50H39.5A3.5 3.5 0 0 1 39.5 43Z",
                "M32 79H68Q74 79 74 85V88H26V85Q26 79 32 79Z",
            ],
            details: "M36 79H64M44 50H56",
        },
        Role::Knight => Shape {
            bodies: &[
                "M31 79C31 66 42 60 47 47C43 51 37 51 33 53C30 55 29 59 25 59C20 59 15 55 16 50C20 42 25 36 28 30\
                 C30 25 34 22 38 20L39 10L48 18C68 18 80 38 74 79Z",
                FOOT,
            ],
            details: "M32 79H68M35 32.5L37.5 31M22.5 50.5V50.6M54 26C65 32 69 48 67 70",
        },
        Role::Bishop => Shape {
            bodies: &[
                "M42 63C42 71 38 76 33 79H67C62 76 58 71 58 63Z",
                "M50 20C38 29 32 38 32 46C32 53 36 58 40 60H60C64 58 68 53 68 46C68 38 62 29 50 20Z",
                "M50 10A5.5 5.5 0 1 0 50 21A5.5 5.5 0 1 0 50 10Z",
                "M37.5 59H62.5A3.5 3.5 0 0 1 62.5 66H37.5A3.5 3.5 0 0 1 37.5 59Z",
                FOOT,
            ],
            details: "M32 79H68M41 59H59M58 33L49 46",
        },
        Role::Rook => Shape {
            bodies: &[
                "M35 38L32 72L28 79H72L68 72L65 38Z",
                "M27 16H37.5V24H45V16H55V24H62.5V16H73V33L66 40H34L27 33Z",
                FOOT,
            ],
            details: "M32 79H68M37 40H63M36 71H64",
        },
        Role::Queen => Shape {
            bodies: &[
                "M30 68L16 33L33 50L32 23L44 47L50 18L56 47L68 23L67 50L84 33L70 68Q69 75 72 79H28Q31 75 30 68Z",
                "M15 25A4.5 4.5 0 1 0 15 34A4.5 4.5 0 1 0 15 25ZM31.5 15A4.5 4.5 0 1 0 31.5 24A4.5 4.5 0 1 0 31.5 15Z\
                 M50 10A4.5 4.5 0 1 0 50 19A4.5 4.5 0 1 0 50 10ZM68.5 15A4.5 4.5 0 1 0 68.5 24A4.5 4.5 0 1 0 68.5 15Z\
                 M85 25A4.5 4.5 0 1 0 85 34A4.5 4.5 0 1 0 85 25Z",
                FOOT,
            ],
            details: "M32 79H68M34 68Q50 63 66 68",
        },
        Role::King => Shape {
            bodies: &[
                "M46.5 8H53.5V15H61V22H53.5V36H46.5V22H39V15H46.5Z",
                "M31 68C24 60 18 54 18 46C18 34 34 31 42 39C42 29 58 29 58 39C66 31 82 34 82 46C82 54 76 60 69 68\
                 Q69 75 72 79H28Q31 75 31 68Z",
                FOOT,
            ],
            details: "M32 79H68M35 68Q50 63 65 68M43 43Q48 50 48 59M57 43Q52 50 52 59",
        },
    }
}
