//! The `othello` program.

/// glibc's allocator is slow on small requests, and keeps the pages of large bodies.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Freed pages go back at once. Kept for the default second, a wave of large bodies would count twice.
    #[cfg(target_os = "linux")]
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    othello::main()
}
