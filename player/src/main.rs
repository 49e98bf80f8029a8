fn main() -> std::process::ExitCode {
    ares_player::main_from(std::env::args_os())
}
