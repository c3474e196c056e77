#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| board_fuzz::library_status::check(input));
