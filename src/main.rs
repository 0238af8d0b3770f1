//! The `rushlight` binary.

fn main() -> std::process::ExitCode {
    rushlight::main()
}
