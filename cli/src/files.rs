//! Reading files, and writing them so that a failure harms nothing.

use crate::failure::{Failure, InFile, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// The text of a file, or of the standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    match path.to_str() {
        Some("-") => io::stdin().read_to_end(&mut bytes),
        _ => File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    }
    .in_file(path)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Writes a temporary file and renames it to `path` once it is whole.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    // A link stays a link: what it points to is replaced.
    replace(&fs::canonicalize(path).unwrap_or_else(|_| path.into()), contents).in_file(path)
}

fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or a device has nothing to lose, and must not be renamed over.
        Some(old) if !old.is_file() => return fill(&File::create(path)?, contents),
        Some(old) if old.permissions().readonly() => {
            return Err(Failure::refused("the file is read-only"));
        }
        _ => {}
    }
    let temporary = temporary_beside(path)?;
    fill(temporary.as_file(), contents)?;
    if let Some(old) = existing {
        temporary.as_file().set_permissions(old.permissions())?;
        // Some file systems report a full disk only now.
        temporary.as_file().sync_data()?;
    }
    temporary.persist(path).map_err(io::Error::from)?;
    Ok(())
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened in the ordinary way, so that it gets ordinary permissions and not private ones.
    tempfile::Builder::new().prefix(".hewn-").make_in(folder, |name| File::create_new(name))
}

fn fill(file: &File, contents: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    contents(&mut writer)?;
    Ok(writer.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("part.obj");
        fs::write(&path, "old").unwrap();
        let outcome = write(&path, |out| {
            out.write_all(&[b'x'; 1 << 20])?;
            Err(io::Error::from(io::ErrorKind::StorageFull).into())
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
