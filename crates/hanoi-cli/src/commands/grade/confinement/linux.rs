//! Confinement by Landlock. An older kernel enforces as much of it as it knows.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, PathBeneath, PathFd, RestrictionStatus,
    Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{Ability, on_a_new_thread};

/// The newest version of Landlock whose rights have been tried.
const VERSION: ABI = ABI::V9;
const FIRST_WITH_TCP: ABI = ABI::V4;
const WRITABLE_DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

pub(super) fn ability() -> Ability {
    let trial = on_a_new_thread(|| nothing_allowed()?.restrict_self());
    match trial {
        Ok(Ok(RestrictionStatus {
            landlock: LandlockStatus::Available { effective_abi, .. },
            ..
        })) => {
            if effective_abi >= FIRST_WITH_TCP {
                Ability::FilesAndTcp
            } else {
                Ability::FilesOnly
            }
        }
        _ => Ability::None,
    }
}

fn nothing_allowed() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()
}

pub(super) fn confine_this_thread(readable: &[PathBuf], writable: &Path) -> io::Result<()> {
    // Root's privileges would let a program make a device file, or read the teacher's environment.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let everything = AccessFs::from_all(VERSION);
    let own = PathBeneath::new(PathFd::new(writable).map_err(io::Error::other)?, everything);
    let restrict = || {
        nothing_allowed()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
            .add_rules(path_beneath_rules(WRITABLE_DEVICES, AccessFs::from_file(VERSION)))?
            .add_rule(own)?
            .restrict_self()
    };
    match restrict().map_err(io::Error::other)?.ruleset {
        RulesetStatus::NotEnforced => Err(io::Error::other("it could not be confined")),
        RulesetStatus::FullyEnforced | RulesetStatus::PartiallyEnforced => Ok(()),
    }
}
