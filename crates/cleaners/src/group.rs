//! Ties the life of a process, and of its children, to a value.

use std::io;
use std::process::{Child, Command, Stdio};

/// Dropping it ends every process in it.
///
/// On Unix it is a process group, led by a shell that kills the group once its input closes. The
/// system closes that input however Goldsieve ends, so not even SIGKILL leaves an orphan.
#[cfg(unix)]
pub(crate) struct Group(Child);

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        use std::os::unix::process::CommandExt;
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM TTIN TTOU; read -r _; kill -s KILL 0"]);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Group(leader.process_group(0).spawn()?);
        let child = command.process_group(group.0.id().cast_signed()).spawn()?;
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the leader's input first. It fails only if the leader is gone already.
        let _ = self.0.wait();
    }
}

/// Dropping it ends the process with this id, and its descendants.
#[cfg(windows)]
pub(crate) struct Group(u32);

#[cfg(windows)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        let child = command.spawn()?;
        Ok((Group(child.id()), child))
    }
}

#[cfg(windows)]
impl Drop for Group {
    fn drop(&mut self) {
        let mut kill = Command::new("taskkill");
        kill.args(["/F", "/T", "/PID", &self.0.to_string()]);
        // It fails only if the process has ended by itself.
        let _ = kill.stdout(Stdio::null()).stderr(Stdio::null()).status();
    }
}
