// On Windows it has no console, though its output can be piped. `chicane-cli` is the program for a terminal there.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    chicane::cli::main()
}
