//! The `othello` program.

/// glibc's allocator is slow on small requests, and keeps the pages of large bodies.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    othello::main()
}
