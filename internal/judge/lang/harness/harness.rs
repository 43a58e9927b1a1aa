// The harness for Rust. Its arguments are the stack size and how many integers follow the row.
use std::io::{BufRead, BufReader, Read, Write};
use std::time::Instant;

#[path = "users_solution.rs"]
mod solution;

/// What a solution may use without declaring or importing it.
mod offered {
    pub use std::cmp::{max, min, Ordering, Reverse};
    pub use std::collections::*;
    pub struct Solution;
}
pub use offered::Solution; // for a file that says `use crate::Solution`

type Solve = fn(Vec<i32>, &[i32]) -> solution::SolvebenchAnswer;

fn reply(text: &str) {
    let tag = std::env::var("SOLVEBENCH_TAG").unwrap_or_default();
    let line = format!("\n{} {}\n", tag, text.replace('\n', "\\n").replace('\r', "\\r"));
    if std::io::stdout().write_all(line.as_bytes()).is_err() {
        std::process::exit(1);
    }
}

/// Moves the requests out of the solution's reach.
#[cfg(unix)]
fn take_stdin() -> impl Read {
    use std::os::unix::io::{AsRawFd, FromRawFd};
    extern "C" {
        fn dup(fd: i32) -> i32;
        fn dup2(from: i32, to: i32) -> i32;
    }
    let empty = std::fs::File::open("/dev/null").unwrap();
    unsafe {
        let requests = std::fs::File::from_raw_fd(dup(0));
        dup2(empty.as_raw_fd(), 0);
        requests
    }
}

#[cfg(not(unix))]
fn take_stdin() -> impl Read {
    std::io::stdin()
}

/// The steps so far, from the counters of the compiler's own coverage.
#[cfg(counts)]
fn reading(_: Instant) -> u64 {
    extern "C" {
        fn __llvm_profile_begin_counters() -> *const u64;
        fn __llvm_profile_end_counters() -> *const u64;
    }
    unsafe {
        let first = __llvm_profile_begin_counters();
        std::slice::from_raw_parts(first, __llvm_profile_end_counters().offset_from(first) as usize).iter().sum()
    }
}

/// The bytes that a build that counts has asked for.
static ALLOCATED: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);

#[cfg(counts_bytes)]
mod counting {
    use std::alloc::{GlobalAlloc, Layout, System};

    struct Allocator;

    #[global_allocator]
    static ALLOCATOR: Allocator = Allocator;

    unsafe impl GlobalAlloc for Allocator {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            super::ALLOCATED.fetch_add(layout.size(), std::sync::atomic::Ordering::Relaxed);
            System.alloc(layout)
        }

        unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
            System.dealloc(pointer, layout)
        }
    }
}

#[cfg(not(counts))]
fn reading(origin: Instant) -> u64 {
    origin.elapsed().as_nanos() as u64
}

fn serve(integer_count: usize) {
    // Calling through a volatile keeps the optimiser from merging the repeats.
    let solve: Solve = unsafe { std::ptr::read_volatile(&(solution::solvebench_call as Solve)) };
    let origin = Instant::now();
    let requests = BufReader::new(take_stdin());
    reply("ready");
    for request in requests.lines() {
        let mut numbers: Vec<i32> = request.unwrap().split_whitespace().map(|field| field.parse().unwrap()).collect();
        let integers = numbers.split_off(numbers.len() - integer_count);
        let copies = vec![numbers[1..].to_vec(); numbers[0] as usize];
        let mut answer = solution::SolvebenchAnswer::default();
        ALLOCATED.store(0, std::sync::atomic::Ordering::Relaxed);
        let start = reading(origin);
        for row in copies {
            answer = solve(row, &integers);
        }
        let spent = reading(origin) - start;
        let bytes = ALLOCATED.load(std::sync::atomic::Ordering::Relaxed);
        reply(&format!("answer {} {},{} {}", numbers[0], spent, bytes, answer));
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        let line = panic.location().filter(|at| at.file().ends_with("users_solution.rs")).map_or(0, |at| at.line());
        let payload = panic.payload();
        let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        let message = message.unwrap_or("no message");
        let hint = if message.ends_with("with overflow") { "; where that is meant, use a wrapping_ method" } else { "" };
        reply(&format!("crash {} 0 panicked: {}{}", line, message, hint));
        std::process::exit(0);
    }));
    let arguments: Vec<usize> = std::env::args().skip(1).map(|argument| argument.parse().unwrap()).collect();
    let server = std::thread::Builder::new().stack_size(arguments[0]).spawn(move || serve(arguments[1]));
    server.unwrap().join().unwrap();
}
