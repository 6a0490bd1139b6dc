//! The release archive.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;
use flate2::write::GzEncoder;

/// Each file that the binary makes, under the name that its reader looks for.
const GENERATED: [(&str, &[&str]); 4] = [
    ("hanoi.1", &["manual"]),
    ("completions/hanoi.bash", &["completions", "bash"]),
    ("completions/hanoi.fish", &["completions", "fish"]),
    ("completions/_hanoi", &["completions", "zsh"]),
];

/// Writes `hanoi-VERSION-ARCH-OS.tar.gz` in `folder`, and returns its path.
pub(crate) fn pack(
    binary: &Path,
    page: &Path,
    notices: &str,
    folder: &Path,
) -> anyhow::Result<PathBuf> {
    let printed = |arguments: &[&str]| {
        let output = Command::new(binary).args(arguments).output()?;
        ensure!(output.status.success(), "hanoi {} failed", arguments.join(" "));
        Ok(String::from_utf8(output.stdout)?)
    };
    let name = format!("{}-{ARCH}-{OS}", printed(&["--version"])?.trim().replace(' ', "-"));
    let top = Path::new(&name);
    let path = folder.join(format!("{name}.tar.gz"));
    let generated = tempfile::tempdir()?;
    fs::create_dir(generated.path().join("completions"))?;
    for (file, arguments) in GENERATED {
        fs::write(generated.path().join(file), printed(arguments)?)?;
    }

    fs::write(generated.path().join("THIRD-PARTY-NOTICES.txt"), notices)?;

    fs::create_dir_all(folder)?;
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Default::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(top, generated.path())?;
    archive.append_path_with_name(binary, top.join(format!("hanoi{EXE_SUFFIX}")))?;
    archive.append_path_with_name(page, top.join("hanoi.html"))?;
    for page in ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"] {
        archive.append_path_with_name(crate::root().join(page), top.join(page))?;
    }
    archive.append_dir_all(top.join("docs"), crate::root().join("docs"))?;
    archive.into_inner()?.finish()?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_unpacks_and_plays() {
        let folder = tempfile::tempdir().unwrap();
        let archive = pack(
            &crate::cargo::HANOI,
            &crate::web::folder().join("index.html"),
            "notices",
            folder.path(),
        )
        .unwrap();
        let unzipped = flate2::read::GzDecoder::new(File::open(&archive).unwrap());
        tar::Archive::new(unzipped).unpack(folder.path()).unwrap();
        let top = archive.with_extension("").with_extension("");

        let game = Command::new(top.join("hanoi")).current_dir(&top).output().unwrap();
        assert!(game.stdout.starts_with(b"== Tower of Hanoi =="));
        assert!(top.join("hanoi.html").is_file() && top.join("THIRD-PARTY-NOTICES.txt").is_file());
        for file in GENERATED.map(|(file, _)| file).into_iter().chain(["README.md"]) {
            assert!(fs::read_to_string(top.join(file)).unwrap().contains("scramble"), "{file}");
        }
    }
}
