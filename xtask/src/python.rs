//! `cargo xtask python`: the Python package, in an environment of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;

use crate::cargo::{self, Profile};
use crate::tools;

const PYTHON: &str = "install Python 3.10 or later, as with `apt install python3-venv`";

pub(crate) struct Package {
    pub(crate) wheel: PathBuf,
    python: PathBuf,
}

impl Package {
    pub(crate) fn build() -> anyhow::Result<Self> {
        let out = cargo::target_folder()?.join("python");
        let (environment, wheels) = (out.join("environment"), out.join("wheels"));
        let (system, own) = if cfg!(windows) {
            ("python", "Scripts/python.exe")
        } else {
            ("python3", "bin/python")
        };
        let mut package = Self { wheel: PathBuf::new(), python: environment.join(own) };
        if !package.python.exists() {
            tools::run(Command::new(system).args(["-m", "venv"]).arg(&environment), PYTHON)?;
        }
        if wheels.exists() {
            fs::remove_dir_all(&wheels)?;
        }
        tools::run(
            package.pip("wheel").args(["--no-deps", ".", "--wheel-dir"]).arg(&wheels),
            PYTHON,
        )?;
        package.wheel = fs::read_dir(&wheels)?.next().context("pip built no wheel")??.path();
        Ok(package)
    }

    pub(crate) fn test(&self) -> anyhow::Result<()> {
        self.install("test")?;
        let hanoi = cargo::build(Profile::Debug)?;
        let checks = [
            "ruff check",
            "ruff format --check",
            "mypy python examples",
            "mypy.stubtest hanoi",
            "pytest -q",
        ];
        for check in checks {
            tools::run(
                self.python().arg("-m").args(check.split(' ')).env("HANOI_BINARY", &hanoi),
                PYTHON,
            )?;
        }
        Ok(())
    }

    pub(crate) fn bench(&self) -> anyhow::Result<()> {
        self.install("bench")?;
        tools::run(self.python().arg("examples/bench.py"), PYTHON)
    }

    fn install(&self, extra: &str) -> anyhow::Result<()> {
        // The version does not change with each build.
        tools::run(
            self.pip("install").args(["--force-reinstall", "--no-deps"]).arg(&self.wheel),
            PYTHON,
        )?;
        tools::run(self.pip("install").arg(format!("{}[{extra}]", self.wheel.display())), PYTHON)
    }

    fn python(&self) -> Command {
        let mut python = Command::new(&self.python);
        python.current_dir(crate::root().join("crates/hanoi-py"));
        python
    }

    fn pip(&self, verb: &str) -> Command {
        let mut pip = self.python();
        pip.args(["-m", "pip", "--quiet", "--disable-pip-version-check", verb]);
        pip
    }
}
