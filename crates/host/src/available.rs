//! How much memory there is to use.

use std::{fs, path::Path};

/// The MiB that this process can still take, within the machine, its container and its `ulimit`.
/// It is `None` on systems other than Linux.
///
/// Linux grants allocations that it cannot back and then kills the process, so there a large one
/// must be checked first. Other systems refuse the allocation itself.
pub fn available_mib() -> Option<usize> {
    System(read_file).free().map(whole_mib)
}

/// The MiB that `ulimit` leaves, if it sets a limit. Memory that is only reserved counts too.
pub(crate) fn address_space_mib() -> Option<usize> {
    System(read_file).address_space().map(whole_mib)
}

fn read_file(path: &Path) -> Option<String> {
    if cfg!(target_os = "linux") { fs::read_to_string(path).ok() } else { None }
}

fn whole_mib(bytes: u64) -> usize {
    (bytes >> 20).try_into().unwrap_or(usize::MAX)
}

/// Linux's accounts, in bytes, from a function that reads its files.
struct System<R>(R);

impl<R: Fn(&Path) -> Option<String>> System<R> {
    fn free(&self) -> Option<u64> {
        let machine = self.kib("/proc/meminfo", "MemAvailable:");
        [machine, self.container(), self.address_space()].into_iter().flatten().min()
    }

    fn address_space(&self) -> Option<u64> {
        let left = |(limit, used)| self.left(self.number("/proc/self/limits", limit)?, used).into();
        let limits = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
        limits.into_iter().filter_map(left).min()
    }

    /// A control group is held to the limits of those above it too.
    fn container(&self) -> Option<u64> {
        let groups = self.0("/proc/self/cgroup".as_ref()).unwrap_or_default();
        let own = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
        let root = Path::new("/sys/fs/cgroup");
        let files = Path::new(own).ancestors().map(|group| root.join(group).join("memory.max"));
        let files = files.chain([root.join("memory/memory.limit_in_bytes")]);
        Some(self.left(files.filter_map(|file| self.number(file, "")).min()?, "RssAnon:"))
    }

    fn left(&self, limit: u64, used: &str) -> u64 {
        limit.saturating_sub(self.kib("/proc/self/status", used).unwrap_or(0))
    }

    fn kib(&self, path: &str, label: &str) -> Option<u64> {
        Some(self.number(path, label)?.saturating_mul(1024))
    }

    fn number(&self, path: impl AsRef<Path>, label: &str) -> Option<u64> {
        let text = self.0(path.as_ref())?;
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_files(files: &[(&str, &str)]) -> Option<usize> {
        let machine = [
            ("/proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable:  8388608 kB\n"),
            ("/proc/self/status", "VmSize:\t 102400 kB\nRssAnon:\t 10240 kB\nVmData:\t 20480 kB\n"),
        ];
        let read = |path: &Path| {
            let file = files.iter().chain(&machine).find(|(name, _)| Path::new(name) == path);
            file.map(|(_, text)| text.to_string())
        };
        System(read).free().map(whole_mib)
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
        assert_eq!(System(|_: &Path| None).free(), None);
    }
}
