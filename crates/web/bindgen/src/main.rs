//! `board-web-bindgen MODULE FOLDER` writes a compiled module's JavaScript and types into a folder.
//!
//! It does the work of the `wasm-bindgen` command, whose version must equal the library's. As a
//! member of the workspace it shares the lock file, so the two always agree.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: board-web-bindgen MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("board")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
