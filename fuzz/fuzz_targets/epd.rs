//! EPD lines.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::Epd;
use rankfile::chess::variant::Variant;
use rankfile_fuzz::check_error;

fuzz_target!(|text: &str| {
    for variant in [Variant::Chess, Variant::Crazyhouse, Variant::ThreeCheck] {
        match Epd::from_variant(variant, text) {
            Err(error) => check_error(&error, error.span(), text),
            Ok(epd) => {
                let again = Epd::from_variant(variant, &epd.to_string()).unwrap();
                assert_eq!(again.position(), epd.position());
                assert_eq!(again.to_string(), epd.to_string());
                for best in epd.moves("bm").unwrap_or_default() {
                    assert!(epd.position().is_legal(best));
                }
            }
        }
    }
});
