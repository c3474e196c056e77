//! How much memory there is to use.

use std::{fs, path::Path};

/// The MiB that this process can still take, within the machine, its container and its `ulimit`.
/// It is `None` on systems other than Linux.
///
/// Linux grants allocations that it cannot back and then kills the process, so there a large one
/// must be checked first. Other systems refuse the allocation itself.
pub fn available_mib() -> Option<usize> {
    if cfg!(target_os = "linux") { headroom(|path| fs::read_to_string(path).ok()) } else { None }
}

fn headroom(read: impl Fn(&Path) -> Option<String>) -> Option<usize> {
    let number = |path: &Path, label: &str| {
        let text = read(path)?;
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    let kib = |path: &str, label| Some(number(path.as_ref(), label)?.saturating_mul(1024));
    let left = |limit: Option<u64>, used| {
        Some(limit?.saturating_sub(kib("/proc/self/status", used).unwrap_or(0)))
    };
    let ulimit = |label, used| left(number("/proc/self/limits".as_ref(), label), used);

    // A control group is held to the limits of those above it too.
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let own = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let root = Path::new("/sys/fs/cgroup");
    let files = Path::new(own).ancestors().map(|group| root.join(group).join("memory.max"));
    let files = files.chain([root.join("memory/memory.limit_in_bytes")]);
    let container = files.filter_map(|file| number(&file, "")).min();

    let bounds = [
        kib("/proc/meminfo", "MemAvailable:"),
        left(container, "RssAnon:"),
        ulimit("Max address space", "VmSize:"),
        ulimit("Max data size", "VmData:"),
    ];
    Some((bounds.into_iter().flatten().min()? >> 20).try_into().unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_files(files: &[(&str, &str)]) -> Option<usize> {
        let machine = [
            ("/proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable:  8388608 kB\n"),
            ("/proc/self/status", "VmSize:\t 102400 kB\nRssAnon:\t 10240 kB\nVmData:\t 20480 kB\n"),
        ];
        headroom(|path| {
            let file = files.iter().chain(&machine).find(|(name, _)| Path::new(name) == path);
            file.map(|(_, text)| text.to_string())
        })
    }

    #[test]
    fn the_tightest_limit_counts_less_what_is_used() {
        assert_eq!(with_files(&[]), Some(8192));
        let limits = "Max data size  unlimited  unlimited  bytes\n\
                      Max address space  2147483648  unlimited  bytes\n";
        assert_eq!(with_files(&[("/proc/self/limits", limits)]), Some(2048 - 100));
        let limits = "Max data size  1073741824  unlimited  bytes\n";
        assert_eq!(with_files(&[("/proc/self/limits", limits)]), Some(1024 - 20));

        let nested = [
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "536870912\n"),
        ];
        assert_eq!(with_files(&nested), Some(512 - 10));
        let older = [("/sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n")];
        assert_eq!(with_files(&older), Some(256 - 10));
    }

    #[test]
    fn a_system_that_tells_nothing_sets_no_limit() {
        assert_eq!(headroom(|_| None), None);
    }
}
