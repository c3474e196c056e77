//! A program's family is its process group.

use std::{
    io::{self, Write},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process_group};

/// Reads a group's number, and kills the group when its input closes. That happens however this
/// process ends, even by a signal that no handler sees.
const WATCHDOG: &str = r#"read group || exit; read nothing; kill -s KILL -- "-$group""#;

/// Dropping it ends every member.
#[derive(Debug)]
pub struct Family {
    group: Option<Pid>,
    /// A system with no shell does without.
    watchdog: Option<Child>,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut family = Family { group: None, watchdog: shell.spawn().ok() };

        let child = command.process_group(0).spawn()?;
        family.group = Some(Pid::from_child(&child));
        if let Some(input) = family.watchdog.as_mut().and_then(|it| it.stdin.as_mut()) {
            let _ = input.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok((child, family))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        if let Some(group) = self.group {
            let _ = kill_process_group(group, Signal::KILL);
        }
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.kill();
            let _ = watchdog.wait();
        }
    }
}
