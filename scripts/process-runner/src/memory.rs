//! Watches a child's resident memory, which is what judges count. A cap on address space would
//! refuse the usual thread with a huge, barely used stack. Only Linux tells the figure.

use std::io;
use std::process::{Child, ExitStatus};

pub struct Progress {
    /// `None` while it runs.
    pub status: Option<ExitStatus>,
    pub peak_kib: Option<u64>,
}

#[cfg(not(target_os = "linux"))]
pub fn poll(child: &mut Child) -> io::Result<Progress> {
    Ok(Progress {
        status: child.try_wait()?,
        peak_kib: None,
    })
}

#[cfg(target_os = "linux")]
pub fn poll(child: &mut Child) -> io::Result<Progress> {
    let Some(final_peak) = peak_of_ended(child.id())? else {
        return Ok(Progress {
            status: None,
            peak_kib: peak_of_running(child.id()),
        });
    };
    // That figure starts from the size of the process that forked, so a smaller one says nothing.
    let own_peak = peak_of_running(std::process::id());
    Ok(Progress {
        status: Some(child.wait()?),
        peak_kib: Some(final_peak).filter(|&peak| Some(peak) > own_peak),
    })
}

#[cfg(target_os = "linux")]
fn peak_of_running(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}

/// `None` if the child still runs. If it has ended, it is left to be waited for.
#[cfg(target_os = "linux")]
fn peak_of_ended(child: u32) -> io::Result<Option<u64>> {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: zeros are valid in both structures, which outlive the call that fills them.
    // libc's own `waitid` lacks the last argument.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let mut usage: libc::rusage = std::mem::zeroed();
        let (info_out, usage_out) = (&raw mut info, &raw mut usage);
        if libc::syscall(
            libc::SYS_waitid,
            libc::P_PID,
            child,
            info_out,
            options,
            usage_out,
        ) < 0
        {
            return Err(io::Error::last_os_error());
        }
        Ok((info.si_pid() != 0).then_some(usage.ru_maxrss as u64))
    }
}
