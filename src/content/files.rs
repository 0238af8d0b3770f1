//! Reading and writing bytes on disk, without losing what is already there.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::FileError;

/// The most symbolic links that are followed to a file that is yet to be written.
const MOST_LINKS: usize = 40;

/// Every file that this process has read. A level can name packs, rulesets and other levels, so only the
/// reader knows all of a command's inputs.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Whether this process has read the file at a path, under any name.
pub fn was_read(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|it| INPUTS.lock().unwrap_or_else(PoisonError::into_inner).contains(&it))
}

/// Reads a file, and fails if it has more than `most` bytes.
pub fn read_up_to(path: &Path, most: u64) -> Result<Vec<u8>, FileError> {
    read_within(path, |_| most)
}

/// Reads a file, and fails if it is bigger than the size that `limit` returns for its first bytes.
pub(super) fn read_within(path: &Path, limit: impl Fn(&[u8]) -> u64) -> Result<Vec<u8>, FileError> {
    let read = || -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(path.canonicalize());
        let (stated, mut file) = (file.metadata()?.len(), BufReader::new(file));
        let most = limit(file.fill_buf()?);
        // A pipe reports no length, so the bytes read are counted too.
        let mut bytes = Vec::with_capacity(stated.min(most) as usize + 1);
        if stated > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
            return Err(io::Error::other(format!("a file of this kind has at most {} MB", most >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(|error| FileError::new(path, error))
}

/// Writes bytes to a file beside `other`, under `name` or, if a different file has that name, a numbered one.
/// Returns the name used, and whether the file had to be written.
pub fn write_beside(other: &Path, name: &str, bytes: &[u8]) -> Result<(String, bool), FileError> {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let is_free = |name: &String| {
        let path = other.with_file_name(name);
        path != other && (!path.exists() || read_up_to(&path, bytes.len() as u64).is_ok_and(|it| it == bytes))
    };
    let mut names = [name.into()].into_iter().chain((2..).map(|number| format!("{stem}-{number}{ending}")));
    let name = names.find(is_free).unwrap_or_default();
    let (path, is_new) = (other.with_file_name(&name), !other.with_file_name(&name).exists());
    if is_new { write_atomically(&path, bytes) } else { Ok(()) }.map(|()| (name, is_new))
}

/// Returns the path that symbolic links lead to, whether or not a file exists there.
fn resolve_symlinks(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_path_buf()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// Writes a file atomically, by writing a temporary file and renaming it. A symbolic link is followed, and a
/// replaced file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        let old = path.metadata().ok();
        // A rename would replace a device or a pipe with a regular file.
        if old.as_ref().is_some_and(|it| !it.is_file()) {
            return std::fs::write(path, bytes);
        }
        if old.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        let target = resolve_symlinks(path);
        let folder = target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // `File::create_new` gives the user's usual permissions, not a temporary file's.
        let mut file = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
        old.into_iter().try_for_each(|it| file.as_file().set_permissions(it.permissions()))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    };
    write().map_err(|error| FileError::new(path, error))
}
