#include "recorder/platform/fault_log.h"

#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <utility>

// Most of this file runs in signal handlers, so it allocates nothing.
namespace reprise::probe::faults {
namespace {

constexpr std::array crashSignals{SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
/// The host sends this one, because a process with no handler ignores it.
constexpr int freezeSignal = SIGURG;

struct FaultFile {
    std::atomic<int> descriptor = -1;
    /// A forked child inherits all this, and is not the app.
    pid_t process = 0;
    pthread_t guiThread{};
    bool watchesSignals = false;
    int scriptSignal = 0;
    void (*scriptHandler)(int) = nullptr;
    std::atomic<bool> takesErrors = true;
    /// The app's own crash handler is running.
    std::atomic<bool> isCrashing = false;
    /// The thread that is writing a record.
    std::atomic<pid_t> writer = 0;
    std::array<struct sigaction, NSIG> earlierActions{};
};

FaultFile faultFile;

bool isOpen() {
    return faultFile.descriptor >= 0 && getpid() == faultFile.process;
}

auto handlerOf(int number) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    return action.sa_handler;
}

/// One record, which is ended as this goes. Other threads wait with theirs.
class Record {
public:
    explicit Record(wire::FaultKind kind) {
        constexpr int mostWaits = 2000;
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, freezeSignal);
        pthread_sigmask(SIG_BLOCK, &signals, &earlierMask_);
        for (int waits = 0; waits < mostWaits; ++waits) {
            // A thread may crash in the middle of its own record.
            if (pid_t writer = 0;
                faultFile.writer.compare_exchange_strong(writer, gettid()) || writer == gettid())
                break;
            usleep(1000);
        }
        const std::array start{wire::faultStart, static_cast<char>(kind)};
        append({start.data(), start.size()});
    }

    ~Record() {
        append({&wire::faultEnd, 1});
        faultFile.writer = 0;
        pthread_sigmask(SIG_SETMASK, &earlierMask_, nullptr);
        errno = earlierErrno_;
    }

    Record(const Record&) = delete;
    Record& operator=(const Record&) = delete;

    void addField(std::string_view bytes = {}) const {
        append({&wire::faultSeparator, 1});
        append(bytes);
    }

    void addField(int number) const {
        addField();
        appendNumber(number);
    }

    void addStack() const {
        addAddresses();
        addMemoryMap();
        addScriptFrames();
    }

private:
    void append(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR)
                return;
            bytes.remove_prefix(std::max<ssize_t>(count, 0));
        }
    }

    template <class Number>
    void appendNumber(Number number) const {
        std::array<char, 24> digits{};
        char* end = std::to_chars(digits.begin(), digits.end() - 1, number).ptr;
        *end++ = '\n';
        append({digits.data(), end});
    }

    void addAddresses() const {
        std::array<void*, 128> addresses{};
        const int count = backtrace(addresses.data(), addresses.size());
        addField();
        for (int index = 0; index < count; ++index)
            appendNumber(reinterpret_cast<std::uintptr_t>(addresses[index]));
    }

    void addMemoryMap() const {
        addField();
        const int map = ::open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
        std::array<char, 2048> bytes{};
        for (ssize_t count = 0; (count = read(map, bytes.data(), bytes.size())) > 0;)
            append({bytes.data(), static_cast<std::size_t>(count)});
        ::close(map);
    }

    void addScriptFrames() const {
        addField();
        if (faultFile.scriptSignal == 0 || handlerOf(faultFile.scriptSignal) != faultFile.scriptHandler)
            return;
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, faultFile.scriptSignal);
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        raise(faultFile.scriptSignal);
    }

    int earlierErrno_ = errno;
    int descriptor_ = faultFile.descriptor;
    sigset_t earlierMask_{};
};

void onCrash(int number, siginfo_t* info, void* context) {
    if (isOpen()) {
        const Record record(wire::FaultKind::Crash);
        record.addField(number);
        record.addStack();
    }
    faultFile.isCrashing = true;
    const struct sigaction& earlier = faultFile.earlierActions[number];
    if (earlier.sa_handler == SIG_DFL || (earlier.sa_flags & SA_RESETHAND) != 0)
        signal(number, SIG_DFL);
    if (earlier.sa_handler == SIG_DFL)
        raise(number);
    else if ((earlier.sa_flags & SA_SIGINFO) != 0)
        earlier.sa_sigaction(number, info, context);
    else
        earlier.sa_handler(number);
    faultFile.isCrashing = false;
}

void onCrashAtStart(int number) {
    if (isOpen() && !faultFile.isCrashing) {
        const Record record(wire::FaultKind::Crash);
        record.addField(number);
        record.addStack();
    }
    signal(number, SIG_DFL);
    raise(number);
}

void onFreezeRequest(int number) {
    if (!isOpen())
        return;
    if (!pthread_equal(pthread_self(), faultFile.guiThread)) {
        pthread_kill(faultFile.guiThread, number);
        return;
    }
    const Record record(wire::FaultKind::Freeze);
    record.addField();
    record.addStack();
}

void onProcessExit(int code, void* /*unused*/) {
    // A crash is still one if the app's handler calls exit.
    if (!isOpen() || faultFile.isCrashing)
        return;
    const Record record(wire::FaultKind::Exit);
    record.addField(code & 0xFF);
    // An interpreter has shut down by now, and its own frames tell nothing.
    if (code != 0 && faultFile.scriptSignal == 0)
        record.addStack();
}

/// Only if the app has left the signal alone. True if it has.
bool takeSignal(int number, void (*handler)(int)) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
        return false;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    return sigaction(number, &action, nullptr) == 0;
}

/// A handler needs a stack of its own to report that the thread's has overflowed.
void provideSignalStack() {
    static std::array<char, std::size_t{256} << 10> bytes;
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) == 0 &&
        stack.ss_size >= bytes.size() / 4)
        return;
    stack = {.ss_sp = bytes.data(), .ss_size = bytes.size()};
    sigaltstack(&stack, nullptr);
}

} // namespace

void open(const std::string& file) {
    faultFile.takesErrors = true;
    if (isOpen())
        return;
    faultFile.process = getpid();
    faultFile.descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    on_exit(onProcessExit, nullptr);
}

void watchSignals() {
    // A handler that was installed twice would call itself.
    if (std::exchange(faultFile.watchesSignals, true))
        return;
    // The first call loads the unwinder, which a signal handler must not.
    void* caller = nullptr;
    backtrace(&caller, 1);
    faultFile.guiThread = pthread_self();
    provideSignalStack();
    takeSignal(freezeSignal, onFreezeRequest);
    for (const int number : crashSignals) {
        struct sigaction& earlier = faultFile.earlierActions[number];
        if (sigaction(number, nullptr, &earlier) != 0 || earlier.sa_handler == SIG_IGN)
            continue;
        struct sigaction action = earlier;
        action.sa_sigaction = onCrash;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | (earlier.sa_flags & (SA_NODEFER | SA_RESTART));
        sigaction(number, &action, nullptr);
    }
}

void watchSignalsFromStart() {
    void* caller = nullptr;
    backtrace(&caller, 1);
    for (const int number : crashSignals)
        takeSignal(number, onCrashAtStart);
}

void close() {
    // The descriptor stays open, because another thread or the interpreter may still write to it.
    faultFile.descriptor = -1;
}

void stopTakingErrors() {
    faultFile.takesErrors = false;
}

bool takesErrors() {
    return isOpen() && faultFile.takesErrors;
}

void write(wire::FaultKind kind, std::string_view text, Stack stack, std::string_view scriptFrames) {
    if (!isOpen())
        return;
    const Record record(kind);
    record.addField(text);
    if (stack == Stack::OfThisThread) {
        record.addStack();
        return;
    }
    record.addField();
    record.addField();
    record.addField(scriptFrames);
}

std::optional<ScriptDump> reserveScriptDump() {
    // The interpreter puts this empty handler back as it shuts down. Without one the signal would end the
    // app.
    const int number = SIGRTMAX - 5;
    if (!isOpen() || !takeSignal(number, [](int) {}))
        return std::nullopt;
    faultFile.scriptSignal = number;
    return ScriptDump{faultFile.descriptor, number};
}

void noteScriptDumpInstalled() {
    faultFile.scriptHandler = handlerOf(faultFile.scriptSignal);
}

} // namespace reprise::probe::faults
