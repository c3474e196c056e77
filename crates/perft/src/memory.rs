//! How much memory there is to use.

use std::fs;

pub(crate) const MIB: usize = 1 << 20;

/// The MiB that this process can take without being killed for it, where the system tells.
///
/// Linux grants allocations that it cannot back, so a failed one is no guide there.
pub(crate) fn available_mib() -> Option<usize> {
    let number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let machine = fs::read_to_string("/proc/meminfo").ok().and_then(|info| {
        let kib = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(number(kib)? >> 10)
    });
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let container = limits.map(|path| Some(number(&fs::read_to_string(path).ok()?)? >> 20));
    container.into_iter().chain([machine]).flatten().min()?.try_into().ok()
}
