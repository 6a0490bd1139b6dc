//! `xtask-bindgen MODULE FOLDER`.

use std::fs;
use std::path::Path;

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) =
        arguments.next().zip(arguments.next()).context("name a module and a folder")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(&folder)?;

    // Text compresses a module badly, so it is compressed before the page makes it text.
    let folder = Path::new(&folder);
    let (module, mut packed) = (fs::read(folder.join("hanoi_web_bg.wasm"))?, Vec::new());
    let options = zopfli::Options { iteration_count: 5.try_into()?, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Gzip, &module[..], &mut packed)?;
    Ok(fs::write(folder.join("module.gz"), packed)?)
}
