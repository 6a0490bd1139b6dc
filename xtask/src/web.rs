//! `cargo xtask web`: the browser game, as one file.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::cargo::{self, Profile};
use crate::tools;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
/// What the page should weigh, compressed. `docs/performance.md` says whether it does.
const TARGET_SIZE: usize = 600_000;
/// No target: it only stops the page from growing unnoticed.
const GUARD_AGAINST_GROWTH: usize = 920_000;
/// Names the folder of another Rust toolchain, for machines where rustup cannot add a target.
const TOOLCHAIN: &str = "HANOI_WASM_TOOLCHAIN";

pub(crate) fn folder() -> PathBuf {
    crate::root().join("crates/hanoi-web/page")
}

/// Returns the path of `hanoi.html`.
pub(crate) fn build() -> anyhow::Result<PathBuf> {
    let out = cargo::target_folder()?.join("web");
    let generated = folder().join("generated");
    let module = compile(&out)?;
    let lock = fs::metadata(folder().join("package-lock.json"))?.modified()?;
    let installed = fs::metadata(folder().join("node_modules/.package-lock.json"))
        .and_then(|file| file.modified());
    if !installed.is_ok_and(|installed| installed >= lock) {
        tools::run(npm().arg("ci"), NODE)?;
    }
    let mut bindgen = cargo::command();
    bindgen.args(["run", "--quiet", "--package", "xtask-bindgen", "--features", "tool"]);
    tools::run(bindgen.arg("--").args([&module, &generated]), RUST)?;
    tools::run(npm().args(["run", "--silent", "build"]), NODE)?;

    let page = fs::read(folder().join("dist/index.html"))?;
    let path = out.join("hanoi.html");
    let size = compressed(&page)?.len();
    ensure!(
        size <= GUARD_AGAINST_GROWTH,
        "the page is {size} bytes compressed, past the guard against growth, {GUARD_AGAINST_GROWTH}; its target is {TARGET_SIZE}"
    );
    fs::write(&path, page)?;
    Ok(path)
}

/// Runs one of the scripts in `package.json` on the built page.
pub(crate) fn script(name: &str, page: &Path) -> anyhow::Result<()> {
    let hanoi = cargo::build(Profile::Debug)?;
    tools::run(
        npm().args(["run", "--silent", name]).env("HANOI_PAGE", page).env("HANOI_BINARY", hanoi),
        NODE,
    )
}

const NODE: &str = "install Node.js 20.19 or later, as with `apt install npm` or `winget install OpenJS.NodeJS.LTS`";
const RUST: &str = "install Rust with rustup";

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder());
    npm
}

fn compile(out: &Path) -> anyhow::Result<PathBuf> {
    let mut cargo = cargo::command();
    let mut rustc = PathBuf::from("rustc");
    if let Some(toolchain) = std::env::var_os(TOOLCHAIN) {
        let bin = Path::new(&toolchain).join("bin");
        ensure!(bin.is_dir(), "{TOOLCHAIN} is no Rust toolchain: {} is missing", bin.display());
        rustc = bin.join("rustc");
        let path = std::env::var_os("PATH").unwrap_or_default();
        cargo = Command::new(bin.join("cargo"));
        cargo.current_dir(crate::root()).env("RUSTC", &rustc);
        cargo.env(
            "PATH",
            std::env::join_paths([bin].into_iter().chain(std::env::split_paths(&path)))?,
        );
    }
    let libraries =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let is_installed = Path::new(String::from_utf8(libraries.stdout)?.trim()).exists();
    ensure!(
        is_installed,
        "Rust's WebAssembly target is missing; get it with `rustup target add {TARGET}`"
    );
    // Panic messages name their source files, which would put this machine's paths in the page.
    let home = std::env::home_dir().unwrap_or_default();
    cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-prefix={}=~", home.display()));
    cargo.args(["build", "--package", "hanoi-web", "--profile", "web", "--target", TARGET]);
    tools::run(cargo.arg("--target-dir").arg(out), RUST)?;
    Ok(out.join(TARGET).join("web/hanoi_web.wasm"))
}

fn compressed(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}
