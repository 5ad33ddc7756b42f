//! The `pca-tutor` program. Everything it does is in the library.

fn main() -> std::process::ExitCode {
    pca_tutor::run(std::env::args_os())
}
