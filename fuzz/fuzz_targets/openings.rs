#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| board_fuzz::openings::check(input));
