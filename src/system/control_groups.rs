//! The memory that Linux's control groups leave to this process, as Slurm, systemd and containers set them.

use std::fs::read_to_string;
use std::path::Path;

/// For version 2 and version 1: where it is mounted, its files of the limit and of the use, and the prefix of the
/// counts that take in the groups below.
const VERSIONS: [[&str; 4]; 2] = [
    ["sys/fs/cgroup", "memory.max", "memory.current", ""],
    ["sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"],
];

/// The least that is left in its group or in any above that, whose other members use the same memory.
pub(crate) fn memory_left(root: &Path) -> Option<u64> {
    let memberships = read_to_string(root.join("proc/self/cgroup")).ok()?;
    let left = memberships.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let version =
            ["", "memory"].iter().position(|name| controllers.split(',').any(|own| own == *name))?;
        let [mount, files @ ..] = VERSIONS[version];
        Path::new(group).ancestors().filter_map(|group| left_in(&root.join(mount).join(group), files)).min()
    });
    left.min()
}

fn left_in(group: &Path, [limit, used, prefix]: [&str; 3]) -> Option<u64> {
    let number = |file| read_to_string(group.join(file)).ok()?.trim().parse::<u64>().ok();
    let (limit, used, counts) =
        (number(limit)?, number(used)?, read_to_string(group.join("memory.stat")).ok()?);
    // The cache of files can be taken back. What tmpfs holds cannot, and is on neither list.
    let cached = counts.lines().filter_map(|line| match line.strip_prefix(prefix)?.split_once(' ')? {
        ("active_file" | "inactive_file", bytes) => bytes.parse::<u64>().ok(),
        _ => None,
    });
    Some(limit.saturating_sub(used.saturating_sub(cached.sum())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        memory_left(root.path())
    }

    #[test]
    fn a_siblings_memory_and_tmpfs_are_not_free() {
        let second = [
            ("proc/self/cgroup", "0::/job/ours\n"),
            ("sys/fs/cgroup/job/memory.max", "1000\n"),
            ("sys/fs/cgroup/job/memory.current", "900\n"),
            (
                "sys/fs/cgroup/job/memory.stat",
                "anon 500\nfile 400\nshmem 370\nactive_file 10\ninactive_file 20\n",
            ),
            ("sys/fs/cgroup/job/ours/memory.max", "max\n"),
        ];
        assert_eq!(left_with(&second), Some(130));
        let first = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/\n4:memory:/job\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "900\n"),
            ("sys/fs/cgroup/memory/memory.stat", "active_file 1\ntotal_active_file 50\n"),
        ];
        assert_eq!([left_with(&first), left_with(&first[..1])], [Some(150), None]);
    }
}
