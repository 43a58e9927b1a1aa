// The harness for C++. A crash ends it, and the judge reads the sanitizer's report.
#include <bits/stdc++.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

namespace solvebench {

using std::string;
using Row = std::vector<int>;
using Answer = SOLVEBENCH_ANSWER;
using Solve = Answer (*)(Row&);

static std::FILE* requests;
static int replies;

// This runs before the solution's static initialisers, which may read or close the streams.
__attribute__((constructor(101))) static void take_streams() {
    if (std::getenv("SOLVEBENCH_PROBE")) _exit(0);
    requests = fdopen(dup(0), "r");
    replies = dup(1);
#ifdef _WIN32
    dup2(open("NUL", O_RDONLY), 0);
#else
    dup2(open("/dev/null", O_RDONLY), 0);
#endif
}

static void flush_prints() {
    std::cout.flush();
    std::fflush(stdout);
}

// The sanitizers call these before they end the process.
extern "C" void __asan_on_error() { flush_prints(); }
extern "C" void __ubsan_on_report() { flush_prints(); }

static void reply(string text) {
    flush_prints();
    std::replace(text.begin(), text.end(), '\n', ' ');
    string line = "\n" + string(std::getenv("SOLVEBENCH_TAG")) + " " + text + "\n";
    if (write(replies, line.data(), line.size()) < 0) _exit(1);
}

static string text_of(bool answer) { return answer ? "true" : "false"; }
static string text_of(int answer) { return std::to_string(answer); }
static string text_of(const string& answer) { return answer; }

static void* serve(void* solve) {
    // Calling through a volatile keeps the optimiser from merging the repeats.
    volatile Solve call = *static_cast<Solve*>(solve);
    reply("ready");
    for (int calls; std::fscanf(requests, "%d", &calls) == 1;) {
        Row numbers;
        for (int number; std::fgetc(requests) == ' ' && std::fscanf(requests, "%d", &number) == 1;) {
            numbers.push_back(number);
        }
        std::vector<Row> copies(calls, numbers);
        Answer answer{};
        auto start = std::chrono::steady_clock::now();
        for (Row& own : copies) answer = call(own);
        std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
        reply("answer " + std::to_string(calls) + " " + std::to_string(elapsed.count()) + " " + text_of(answer));
    }
    _exit(0);
}

static int run(Solve solve, std::size_t stack_bytes) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    if (pthread_create(&thread, &attributes, serve, &solve) != 0) serve(&solve);
    return pthread_join(thread, nullptr);
}

}  // namespace solvebench
