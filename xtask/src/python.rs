//! `cargo xtask python`: the Python package, in an environment of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::cargo::{self, Profile};
use crate::tools;

const PYTHON: &str = "install Python 3.10 or later, as with `apt install python3-venv`";

const MATURIN: &str = "maturin>=1.9.4,<2";
const MANYLINUX: &str = "manylinux_2_28";
const NOTICES: &str = "python/hanoi/THIRD-PARTY-NOTICES.txt";

fn folder() -> PathBuf {
    crate::root().join("crates/hanoi-py")
}

pub(crate) struct Package {
    pub(crate) wheel: PathBuf,
    python: PathBuf,
}

impl Package {
    pub(crate) fn build() -> anyhow::Result<Self> {
        let out = cargo::target_folder()?.join("python");
        let environment = out.join("environment");
        let wheels = out.join("wheels");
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
        fs::write(folder().join(NOTICES), crate::notices::for_wheel()?)?;
        let mut maturin = package.python();
        maturin.args(["-m", "maturin", "build", "--release", "--quiet", "--out"]).arg(&wheels);
        if cfg!(target_os = "linux") {
            // Zig links against an older C library than this machine has.
            tools::run(package.pip("install").args([MATURIN, "ziglang", "auditwheel"]), PYTHON)?;
            maturin
                .args(["--zig", "--compatibility", MANYLINUX])
                .env("CARGO_ZIGBUILD_PYTHON_PATH", &package.python);
        } else {
            tools::run(package.pip("install").arg(MATURIN), PYTHON)?;
        }
        tools::run(&mut maturin, PYTHON)?;
        package.wheel = fs::read_dir(&wheels)?.next().context("maturin built no wheel")??.path();
        Ok(package)
    }

    pub(crate) fn test(&self) -> anyhow::Result<()> {
        if cfg!(target_os = "linux") {
            self.audit()?;
        }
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

    fn audit(&self) -> anyhow::Result<()> {
        let shown = self.python().args(["-m", "auditwheel", "show"]).arg(&self.wheel).output()?;
        let shown = String::from_utf8_lossy(&shown.stdout);
        let minor = shown
            .split_once("\"manylinux_2_")
            .and_then(|(_, rest)| rest.split('_').next()?.parse::<u32>().ok());
        ensure!(minor.is_some_and(|minor| minor <= 28), "the wheel is not {MANYLINUX}: {shown}");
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
        python.current_dir(folder());
        python
    }

    fn pip(&self, verb: &str) -> Command {
        let mut pip = self.python();
        pip.args(["-m", "pip", "--quiet", "--disable-pip-version-check", verb]);
        pip
    }
}
