//! The memory limit of this process's control group, as a container or Slurm sets it.

use std::fs;
use std::path::Path;

pub(crate) fn limit() -> Option<u64> {
    least(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// The limits of all the groups around a process hold for it, so the least of them counts.
fn least(memberships: &str, root: &Path) -> Option<u64> {
    let limit_of = |membership: &str| {
        let (_, membership) = membership.split_once(':')?;
        let (controllers, group) = membership.split_once(':')?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| {
            fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok()
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    memberships.lines().filter_map(limit_of).min()
}

#[test]
fn the_least_limit_around_a_nested_group_counts() -> std::io::Result<()> {
    let root = tempfile::tempdir()?;
    for (file, limit) in [
        ("slurm/memory.max", "9000"),
        ("slurm/job/memory.max", "4000"),
        ("slurm/job/step/memory.max", "max"),
        ("memory/old/memory.limit_in_bytes", "7000"),
    ] {
        let path = root.path().join(file);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, format!("{limit}\n"))?;
    }
    assert_eq!(least("0::/slurm/job/step\n", root.path()), Some(4000));
    assert_eq!(least("5:cpu:/slurm\n4:memory:/old/task\n", root.path()), Some(7000));
    assert_eq!(least("0::/\n", root.path()), None);
    Ok(())
}
