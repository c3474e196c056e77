//! Where the engine's files are.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use board_host::Replacement;

/// CheckerBoard's folder for engines, which is in its working directory.
const ENGINES: &str = "engines";
const OPTIONS: &str = "board_engine.ini";

/// The stored options: the user's, or else those beside the engines.
pub fn read_options() -> String {
    let files = user_folder().into_iter().chain([ENGINES.into()]);
    let bytes = files.filter_map(|folder| fs::read(folder.join(OPTIONS)).ok()).next();
    io::read_to_string(board_host::TextReader::new(&*bytes.unwrap_or_default(), None))
        .unwrap_or_default()
}

/// They go in the user's folder, since CheckerBoard's own is under Program Files. Another program,
/// which has no folder for engines, sends its options each time.
pub fn write_options(text: &str) -> io::Result<()> {
    if !Path::new(ENGINES).is_dir() {
        return Ok(());
    }
    let folder = user_folder().ok_or_else(|| io::Error::other("the user has no folder"))?;
    fs::create_dir_all(&folder)?;
    let mut file = Replacement::new(folder.join(OPTIONS))?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// A bare name, as the Browse button sends it, means the library's own folder. Failing that, it is
/// looked for among the engines and in the working directory.
pub fn find_book(name: &Path) -> PathBuf {
    let beside = library_file().map(|library| library.with_file_name(name));
    let places = beside.into_iter().chain([Path::new(ENGINES).join(name)]);
    let is_bare = name.parent() == Some(Path::new(""));
    places.filter(|_| is_bare).find(|place| place.is_file()).unwrap_or_else(|| name.into())
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "only the loader knows where it found the library")]
fn library_file() -> Option<PathBuf> {
    use std::{
        ffi::{CStr, OsStr},
        mem,
        os::unix::ffi::OsStrExt,
    };

    // SAFETY: `Dl_info` is plain data. A call that succeeds names the file by a C string, which lasts
    // for as long as the library is loaded.
    unsafe {
        let mut info: libc::Dl_info = mem::zeroed();
        let is_found = libc::dladdr(OPTIONS.as_ptr().cast(), &mut info) != 0;
        is_found.then(|| OsStr::from_bytes(CStr::from_ptr(info.dli_fname).to_bytes()).into())
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "only the loader knows where it found the library")]
fn library_file() -> Option<PathBuf> {
    use std::{ffi::OsString, os::windows::ffi::OsStringExt, ptr};

    use windows_sys::Win32::System::LibraryLoader as loader;

    const LONGEST_PATH: u32 = 32_768;
    let flags = loader::GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS
        | loader::GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    let (mut module, mut name) = (ptr::null_mut(), vec![0; LONGEST_PATH as usize]);
    // SAFETY: with these flags the address is not read, and the buffer is given with its length.
    let length = unsafe {
        match loader::GetModuleHandleExW(flags, OPTIONS.as_ptr().cast(), &mut module) {
            0 => 0,
            _ => loader::GetModuleFileNameW(module, name.as_mut_ptr(), LONGEST_PATH),
        }
    };
    (length > 0).then(|| OsString::from_wide(&name[..length as usize]).into())
}

fn user_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let settings = match cfg!(windows) {
        true => variable("APPDATA"),
        false => variable("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config"))),
    };
    Some(settings?.join("board"))
}
