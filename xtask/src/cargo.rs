//! Builds the binary and learns where Cargo put it.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use cargo_metadata::{Message, Metadata, MetadataCommand};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    Debug,
    Release,
    Dist,
}

/// Built once for all the tests.
#[cfg(test)]
pub(crate) static HANOI: std::sync::LazyLock<PathBuf> =
    std::sync::LazyLock::new(|| build(Profile::Debug).expect("the binary builds"));

pub(crate) fn build(profile: Profile) -> anyhow::Result<PathBuf> {
    build_package("hanoi-cli", profile)
}

/// Cargo, in the workspace.
pub(crate) fn command() -> Command {
    let mut cargo = Command::new(program());
    cargo.current_dir(crate::root());
    cargo
}

fn program() -> std::ffi::OsString {
    std::env::var_os("CARGO").unwrap_or("cargo".into())
}

/// What `cargo metadata` says with these options.
pub(crate) fn metadata(options: &[&str]) -> anyhow::Result<Metadata> {
    let options: Vec<_> = options.iter().map(ToString::to_string).collect();
    let manifest = crate::root().join("Cargo.toml");
    Ok(MetadataCommand::new().manifest_path(manifest).other_options(options).exec()?)
}

pub(crate) fn target_folder() -> anyhow::Result<PathBuf> {
    Ok(metadata(&["--no-deps"])?.target_directory.into())
}

/// Cargo runs in the caller's folder, where a relative `CARGO_TARGET_DIR` means what it says.
pub(crate) fn build_package(package: &str, profile: Profile) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(program());
    cargo.args(["build", "--message-format=json-render-diagnostics", "--package", package]);
    cargo.arg("--manifest-path").arg(crate::root().join("Cargo.toml"));
    cargo.arg(match profile {
        Profile::Debug => "--profile=dev",
        Profile::Release => "--profile=release",
        Profile::Dist => "--profile=dist",
    });
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "{package} does not build");
    let messages = Message::parse_stream(&output.stdout[..]);
    let executable = |message| match message {
        Message::CompilerArtifact(artifact) => artifact.executable.map(PathBuf::from),
        _ => None,
    };
    messages.flatten().filter_map(executable).last().context("cargo named no executable")
}
