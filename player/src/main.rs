/// A large battle makes and drops many small messages, and gains from the large memory pages that this asks for.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ares_player::main_from(std::env::args_os())
}
