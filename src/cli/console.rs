//! On Windows, a program is marked either as a command, which a double click gives a console, or as a window, which
//! has nowhere to print. This makes either mark do for both.

/// In a PE file: where the place of its header is written, and how far into that header the mark is.
const HEADER_PLACE: usize = 0x3C;
const MARK: usize = 0x5C;
const AS_WINDOW: u8 = 2;

/// Marks a copy of a program for Windows as a window. Any other file is left as it is.
pub(super) fn mark_as_window(program: &mut [u8]) {
    let place = program
        .get(HEADER_PLACE..)
        .and_then(|rest| rest.first_chunk())
        .filter(|_| program.starts_with(b"MZ"));
    let header = place.map(|&place| u32::from_le_bytes(place) as usize).and_then(|at| program.get_mut(at..));
    if let Some(mark) = header.filter(|it| it.starts_with(b"PE\0\0")).and_then(|it| it.get_mut(MARK)) {
        *mark = AS_WINDOW;
    }
}

#[cfg(windows)]
pub(super) use self::windows::*;

#[cfg(windows)]
#[allow(unsafe_code, reason = "the system is a C library")]
mod windows {
    use windows_sys::Win32::{
        System::Console::{
            ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList, GetStdHandle,
            STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
        },
        UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
    };

    /// Prints in the console that it was started from, if any. Output that is redirected stays so.
    pub fn join() {
        // SAFETY: these take only constants, and handles that the system has given.
        unsafe {
            let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, GetStdHandle(stream)));
            if streams.iter().any(|(_, handle)| handle.is_null()) && AttachConsole(ATTACH_PARENT_PROCESS) != 0
            {
                for (stream, handle) in streams.into_iter().filter(|(_, handle)| !handle.is_null()) {
                    SetStdHandle(stream, handle);
                }
            }
        }
    }

    /// Whether its console was made for it, and so closes with it.
    fn is_alone() -> bool {
        // SAFETY: the list has room for as many as it is said to.
        unsafe { GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 }
    }

    /// Closes the console of a double click, as the window opens.
    #[cfg(feature = "app")]
    pub fn leave() {
        if is_alone() {
            // SAFETY: the standard library takes a closed console for one that discards what is written.
            unsafe { FreeConsole() };
        }
    }

    /// Shows why the game cannot start, if that has been printed where nobody can read it.
    pub fn alert(message: &str) {
        let wide = |text: &str| Vec::from_iter(text.encode_utf16().chain([0]));
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe {
            if is_alone() || GetStdHandle(STD_ERROR_HANDLE).is_null() {
                MessageBoxW(
                    std::ptr::null_mut(),
                    wide(message).as_ptr(),
                    wide("Glassmind").as_ptr(),
                    MB_ICONERROR,
                );
            }
        }
    }
}
