//! A program's family is a job, which the system ends when the last handle to it is closed.

use std::{
    io,
    os::windows::{io::AsRawHandle, process::CommandExt},
    process::{Child, Command},
};

use win32job::{ExtendedLimitInfo, Job};

/// Keeps the console's Ctrl-C from the program.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it ends every member.
#[derive(Debug)]
pub struct Family {
    _job: Job,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let job = job.map_err(io::Error::other)?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // A program that has ended already cannot join.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Family { _job: job }))
    }
}
