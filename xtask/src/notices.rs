//! The licence texts of what is built into the binary, the page and the wheel, from the packages themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::cargo;

const HEADING: &str =
    "hanoi is built with these packages, and with Rust's standard library (MIT or Apache-2.0).\n";
const FILE_NAMES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];

/// Each text once, under the names of the packages that carry it.
#[derive(Default)]
struct Notices(BTreeMap<String, BTreeSet<String>>);

impl Notices {
    fn add(&mut self, package: &str, folder: &Path) -> anyhow::Result<()> {
        let mut texts = Vec::new();
        for file in fs::read_dir(folder).with_context(|| format!("cannot list {package}"))? {
            let file = file?;
            let name = file.file_name().to_string_lossy().to_lowercase();
            if file.path().is_file() && FILE_NAMES.iter().any(|start| name.starts_with(start)) {
                texts.push(String::from_utf8_lossy(&fs::read(file.path())?).trim().to_owned());
            }
        }
        if texts.is_empty() {
            texts.push("These packages name a licence, but carry no text of it.".into());
        }
        for text in texts {
            self.0.entry(text).or_default().insert(package.into());
        }
        Ok(())
    }

    fn text(self) -> String {
        let mut all = HEADING.to_owned();
        for (text, packages) in self.0 {
            all += &format!(
                "\n{}\n{}\n\n{text}\n",
                "=".repeat(80),
                Vec::from_iter(packages).join("\n")
            );
        }
        all
    }

    fn add_crates(&mut self, root: &str, target: &str) -> anyhow::Result<()> {
        let mut tree = cargo::command();
        tree.args([
            "tree",
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--all-features",
            "--package",
            root,
            "--target",
            target,
        ]);
        let tree = tree.output()?;
        ensure!(
            tree.status.success(),
            "cargo tree failed: {}",
            String::from_utf8_lossy(&tree.stderr)
        );
        let tree = String::from_utf8(tree.stdout)?;
        let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
        let metadata = cargo::metadata(&["--all-features", "--filter-platform", target])?;
        for package in metadata.packages {
            // Our own crates are listed with their paths, and so do not match.
            let name = format!("{} v{}", package.name, package.version);
            if linked.contains(&*name)
                && let Some(folder) = package.manifest_path.parent()
            {
                let licence = package.license.unwrap_or_default();
                self.add(&format!("{name} ({licence})"), folder.as_ref())?;
            }
        }
        Ok(())
    }
}

pub(crate) fn gather() -> anyhow::Result<String> {
    let mut notices = Notices::default();
    notices.add_crates("hanoi-cli", "host-tuple")?;
    notices.add_crates("hanoi-web", crate::web::TARGET)?;
    notices.add("preact (MIT)", &crate::web::folder().join("node_modules/preact"))?;
    Ok(notices.text())
}

pub(crate) fn for_wheel() -> anyhow::Result<String> {
    let mut notices = Notices::default();
    notices.add_crates("hanoi-py", "host-tuple")?;
    Ok(notices.text())
}

#[test]
fn the_notices_cover_what_is_linked_and_nothing_else() -> anyhow::Result<()> {
    let mut notices = Notices::default();
    notices.add_crates("hanoi-cli", "host-tuple")?;
    let has = |name, words| {
        notices.0.iter().any(|(text, packages)| {
            text.contains(words) && packages.iter().any(|package| package.starts_with(name))
        })
    };
    assert!(has("rustyline ", "Permission is hereby granted") && has("encoding_rs ", "WHATWG"));
    assert!(!has("insta ", "") && !has("hanoi-", ""));
    Ok(())
}
