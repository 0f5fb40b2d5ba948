#include "recorder/platform/exec_hooks.h"

#include "recorder/platform/linux/own_program.h"
#include "recorder/platform/linux/redirect.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cstdarg>

// The hooks run between fork and exec, perhaps on a small stack. So they allocate nothing, and their buffers
// are static.
namespace reprise::probe::exec_hooks {
namespace {

using WordList = char* const*;

struct HookedApp {
    Inheritance inheritance;
    OwnProgram program{inheritance.program};
    pid_t pid = getpid();
    std::atomic<bool> isQuitting = false;
};

/// It is never destroyed, because another thread may be in a hook.
std::atomic<HookedApp*> hookedApp = nullptr;

bool assigns(std::string_view assignment, std::string_view variable) {
    return assignment.starts_with(variable) && assignment.substr(variable.size()).starts_with('=');
}

std::string_view valueIn(WordList environment, std::string_view variable) {
    for (; environment && *environment; ++environment)
        if (assigns(*environment, variable))
            return *environment + variable.size() + 1;
    return {};
}

class SuccessorEnvironment {
public:
    /// Null if it does not fit.
    WordList build(WordList given, const Inheritance& inheritance,
                   const std::vector<std::string>& variables) {
        count_ = used_ = 0;
        fits_ = true;
        for (WordList each = given; each && *each; ++each) {
            const std::string_view assignment = *each;
            const std::string_view name = assignment.substr(0, assignment.find('='));
            if (std::ranges::count(inheritance.entries, name, &wire::ListEntry::variable) == 0 &&
                std::ranges::none_of(variables, [&](const std::string& own) { return assigns(own, name); }))
                add(*each);
        }
        for (const std::string& variable : variables)
            add(variable.c_str());
        for (const wire::ListEntry& list : inheritance.entries)
            addList(list, valueIn(given, list.variable));
        add(nullptr);
        return fits_ ? assignments_.data() : nullptr;
    }

private:
    void add(const char* assignment) {
        fits_ = fits_ && count_ < assignments_.size();
        if (fits_)
            assignments_[count_++] = const_cast<char*>(assignment);
    }

    void addList(const wire::ListEntry& list, std::string_view earlier) {
        add(texts_.data() + used_);
        const std::string_view separator = earlier.empty() ? std::string_view() : list.separator;
        for (const std::string_view part : std::initializer_list<std::string_view>{
                 list.variable, "=", list.entry, separator, earlier, {"\0", 1}}) {
            fits_ = fits_ && part.size() <= texts_.size() - used_;
            if (fits_)
                used_ += part.copy(texts_.data() + used_, part.size());
        }
    }

    std::array<char*, 4096> assignments_{};
    std::array<char, 32768> texts_{};
    std::size_t count_ = 0;
    std::size_t used_ = 0;
    bool fits_ = false;
};

SuccessorEnvironment successorEnvironment;
std::array<SuccessorEnvironment, 8> childEnvironments;
std::atomic<std::size_t> childrenStarted = 0;

void announceSuccessor(const HookedApp& app, pid_t pid) {
    std::array<char, 16> line{};
    char* end = std::to_chars(line.begin(), line.end() - 1, pid).ptr;
    *end++ = '\n';
    const int file =
        open(app.inheritance.successorFile.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    [[maybe_unused]] const ssize_t written = write(file, line.data(), end - line.data());
    close(file);
}

bool startsSuccessor(const HookedApp& app, const char* program, WordList words, bool isDetached) {
    const OwnProgram::Match match = app.program.match(program, words);
    return match == OwnProgram::Match::SameArguments ||
           (match == OwnProgram::Match::OtherArguments && (isDetached || app.isQuitting));
}

/// A child inherits the probe, unless the app has made it an environment of its own.
WordList environmentOfChild(const HookedApp& app, WordList given) {
    const Inheritance& inheritance = app.inheritance;
    const auto isInList = [given](const wire::ListEntry& list) {
        return valueIn(given, list.variable).find(list.entry) != std::string_view::npos;
    };
    if (inheritance.childVariables.empty() || (!valueIn(given, wire::isChildVariable).empty() &&
                                               std::ranges::all_of(inheritance.entries, isInList)))
        return given;
    // Several threads may start children at once, and a vforked child never comes back to free a buffer.
    const WordList withProbe = childEnvironments[childrenStarted++ % childEnvironments.size()].build(
        given, inheritance, inheritance.childVariables);
    return withProbe ? withProbe : given;
}

WordList environmentForExec(const char* program, WordList words, WordList given) {
    const HookedApp* app = hookedApp;
    if (!app)
        return given;
    const bool isDetached = getppid() != app->pid || getsid(0) == getpid();
    if (getpid() != app->pid && !startsSuccessor(*app, program, words, isDetached))
        return environmentOfChild(*app, given);
    const WordList withProbe =
        successorEnvironment.build(given, app->inheritance, app->inheritance.variables);
    if (withProbe)
        announceSuccessor(*app, getpid());
    return withProbe ? withProbe : given;
}

int hookedExecve(const char* program, WordList words, WordList environment) {
    return execve(program, words, environmentForExec(program, words, environment));
}

int hookedExecvpe(const char* program, WordList words, WordList environment) {
    return execvpe(program, words, environmentForExec(program, words, environment));
}

template <auto Exec>
int withOwnEnvironment(const char* program, WordList words) {
    return Exec(program, words, environ);
}

/// Stands in for execl or execlp.
template <auto Exec>
int withListedWords(const char* program, const char* first, ...) {
    va_list rest;
    std::size_t count = 0;
    va_start(rest, first);
    for (const char* word = first; word; word = va_arg(rest, const char*))
        ++count;
    va_end(rest);
    auto** words = static_cast<char**>(alloca((count + 1) * sizeof(char*)));
    words[0] = const_cast<char*>(first);
    va_start(rest, first);
    for (std::size_t index = 1; index <= count; ++index)
        words[index] = va_arg(rest, char*);
    va_end(rest);
    return Exec(program, words, environ);
}

template <bool SearchesPath>
int hookedSpawn(pid_t* pid, const char* program, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, WordList words, WordList given) {
    const HookedApp* app = hookedApp;
    const WordList withProbe =
        app && startsSuccessor(*app, program, words, getpid() != app->pid)
            ? successorEnvironment.build(given, app->inheritance, app->inheritance.variables)
            : nullptr;
    const WordList ofOther = app && !withProbe ? environmentOfChild(*app, given) : given;
    const WordList environment = withProbe ? withProbe : ofOther;
    pid_t unwanted = 0;
    pid = pid ? pid : &unwanted;
    const int error = SearchesPath ? posix_spawnp(pid, program, actions, attributes, words, environment)
                                   : posix_spawn(pid, program, actions, attributes, words, environment);
    if (error == 0 && withProbe)
        announceSuccessor(*app, *pid);
    return error;
}

/// QProcess of Qt 6.4 gives a new child 4 KB of stack, inside the app's own. The hooks take most of that in
/// an app with AddressSanitizer, and more than all of it if the probe is built with the sanitizer too.
int hookedClone(int (*run)(void*), void* stack, int flags, void* argument, pid_t* parentThread,
                void* threadData, pid_t* childThread) {
    constexpr std::size_t size = std::size_t{256} * 1024;
    // Only then is the child done with its stack when this call returns.
    constexpr int likeVfork = CLONE_VM | CLONE_VFORK;
    void* larger = (flags & likeVfork) == likeVfork ? mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0)
                                                    : MAP_FAILED;
    if (larger == MAP_FAILED)
        return clone(run, stack, flags, argument, parentThread, threadData, childThread);
    const int child =
        clone(run, static_cast<char*>(larger) + size, flags, argument, parentThread, threadData, childThread);
    munmap(larger, size);
    return child;
}

void redirectExecs() {
    redirect({{"clone", reinterpret_cast<void*>(&hookedClone)},
              {"execve", reinterpret_cast<void*>(&hookedExecve)},
              {"execvpe", reinterpret_cast<void*>(&hookedExecvpe)},
              {"execv", reinterpret_cast<void*>(&withOwnEnvironment<hookedExecve>)},
              {"execvp", reinterpret_cast<void*>(&withOwnEnvironment<hookedExecvpe>)},
              {"execl", reinterpret_cast<void*>(&withListedWords<hookedExecve>)},
              {"execlp", reinterpret_cast<void*>(&withListedWords<hookedExecvpe>)},
              {"posix_spawn", reinterpret_cast<void*>(&hookedSpawn<false>)},
              {"posix_spawnp", reinterpret_cast<void*>(&hookedSpawn<true>)}});
}

} // namespace

void install(Inheritance inheritance) {
    hookedApp = new HookedApp{std::move(inheritance)};
    redirectExecs();
}

void noteQuitting() {
    // The app may have loaded more libraries by now.
    if (HookedApp* app = hookedApp; app && !app->isQuitting.exchange(true))
        redirectExecs();
}

void forgetSuccessors() {
    if (const HookedApp* app = hookedApp; app && !app->isQuitting)
        unlink(app->inheritance.successorFile.c_str());
}

void stop() {
    hookedApp = nullptr;
}

} // namespace reprise::probe::exec_hooks
