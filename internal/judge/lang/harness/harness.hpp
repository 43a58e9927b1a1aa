// The harness for C++. A crash ends it, and the judge reads the sanitizer's report.
#include <bits/stdc++.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

namespace solvebench {

using std::string;
using Row = std::vector<int>;
using Answer = SOLVEBENCH_ANSWER;
using Solve = Answer (*)(Row&, Row&);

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
static string text_of(long long answer) { return std::to_string(answer); }
static string text_of(const string& answer) { return answer; }

static long long allocated;  // bytes, in a build that counts

#ifdef SOLVEBENCH_COUNTS
extern "C" void __gcov_dump();
extern "C" void __gcov_reset();

// A .gcda file is a header and then records of a tag, a length and 32-bit words. From the format of
// GCC 12 on, the header has a fourth word and lengths are in bytes. A negative length stands for zeros.
static long long sum_of_arcs(std::FILE* file) {
    const int arc_counts = 0x01a10000;
    int header[3], record[2];
    if (std::fread(header, 4, 3, file) != 3) return 0;
    bool in_bytes = header[1] >> 16 >= ('B' << 8 | '2');
    if (in_bytes) std::fseek(file, 4, SEEK_CUR);
    long long sum = 0;
    while (std::fread(record, 4, 2, file) == 2) {
        std::vector<unsigned> words(std::max(0, record[1]) / (in_bytes ? 4 : 1));
        words.resize(std::fread(words.data(), 4, words.size(), file));
        for (std::size_t i = 0; record[0] == arc_counts && i + 1 < words.size(); i += 2) {
            sum += words[i] + (static_cast<long long>(words[i + 1]) << 32);
        }
    }
    return sum;
}

// The steps so far. A dump adds the counters to those that the file already holds.
static long long reading() {
    __gcov_dump();
    __gcov_reset();
    long long steps = 0;
    DIR* folder = opendir(".");
    while (dirent* entry = readdir(folder)) {
        if (!std::strstr(entry->d_name, ".gcda")) continue;
        std::FILE* file = std::fopen(entry->d_name, "rb");
        steps += sum_of_arcs(file);
        std::fclose(file);
    }
    closedir(folder);
    return steps;
}
#else
static long long reading() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}
#endif

static void* serve(void* solve) {
    // Calling through a volatile keeps the optimiser from merging the repeats.
    volatile Solve call = *static_cast<Solve*>(solve);
    reply("ready");
    for (int calls; std::fscanf(requests, "%d", &calls) == 1;) {
        Row numbers;
        for (int number; std::fgetc(requests) == ' ' && std::fscanf(requests, "%d", &number) == 1;) {
            numbers.push_back(number);
        }
        Row integers(numbers.end() - SOLVEBENCH_INTEGERS, numbers.end());
        std::vector<Row> copies(calls, Row(numbers.begin(), numbers.end() - SOLVEBENCH_INTEGERS));
        Answer answer{};
        long long start = reading();
        allocated = 0;
        for (Row& own : copies) answer = call(own, integers);
        long long bytes = allocated;
        long long spent = reading() - start;
        reply("answer " + std::to_string(calls) + " " + std::to_string(spent) + "," + std::to_string(bytes) + " " + text_of(answer));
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

#ifdef SOLVEBENCH_COUNTS_BYTES
void* operator new(std::size_t size) {
    solvebench::allocated += size;
    if (void* memory = std::malloc(size ? size : 1)) return memory;
    throw std::bad_alloc();
}
#endif
