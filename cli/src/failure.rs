//! Why a command stopped, and the exit status that says so.

use crate::output;
use hewn_kernel::{Error, ErrorKind};
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    cause: Cause,
    file: Option<PathBuf>,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Refused,
    Usage,
    Internal,
    /// A block needs at least this many bytes. The user never sees it: the work is tried again.
    NeedsBlock(usize),
}

impl Failure {
    fn new(cause: Cause, message: impl Display) -> Self {
        Self { cause, file: None, message: message.to_string() }
    }

    /// The input cannot be used, or the output cannot be written.
    pub fn refused(message: impl Display) -> Self {
        Self::new(Cause::Refused, message)
    }

    /// The command line is wrong.
    pub fn usage(message: impl Display) -> Self {
        Self::new(Cause::Usage, message)
    }

    /// A bug in Hewn.
    pub fn internal(message: impl Display) -> Self {
        Self::new(Cause::Internal, format_args!("{message}; this is a bug in Hewn"))
    }

    /// The block size to try again with, if that is all that was wrong.
    pub fn needed_block(&self) -> Option<usize> {
        if let Cause::NeedsBlock(bytes) = self.cause { Some(bytes) } else { None }
    }

    /// This failure's status with other words.
    pub fn reworded(self, message: impl Display) -> Self {
        Self::new(self.cause, message)
    }

    pub fn tell(&self) {
        match &self.file {
            Some(file) => output::remark(format_args!("{}: {}", file.display(), self.message)),
            None => output::remark(&self.message),
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self.cause {
            Cause::Refused => 1,
            Cause::Usage => 2,
            Cause::Internal | Cause::NeedsBlock(_) => 70,
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind {
            ErrorKind::BlockTooSmall => Self::new(Cause::NeedsBlock(error.needed), error),
            ErrorKind::Internal => Self::internal(error),
            _ => Self::refused(error),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::refused(error)
    }
}

/// Names the file that a failure is about.
pub trait InFile<T> {
    /// The first file to be named stays, as the one closest to the cause.
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Failure>> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| {
            let failure = error.into();
            Failure { file: failure.file.or_else(|| Some(path.into())), ..failure }
        })
    }
}
