#include "engine/os/fake_clock.h"

#include "engine/base/errors.h"
#include "engine/os/child_process.h"
#include "engine/os/linux/descriptor.h"
#include "engine/os/random.h"
#include "formats/base/text.h"

#include <semaphore.h>
#include <sys/mman.h>
#include <sys/utsname.h>

namespace reprise {
namespace {

constexpr const char* faketimeVariable = "REPRISE_LIBFAKETIME";

fs::path findLibfaketime() {
    std::error_code error;
    if (const fs::path named = environmentVariable(faketimeVariable); !named.empty()) {
        if (!fs::is_regular_file(named, error))
            throw Unreachable(
                std::string("setting the app's clock needs libfaketime, and ") + faketimeVariable +
                " names " + named.string() +
                ", which is no file. Install the package libfaketime, and unset that variable.");
        return fs::absolute(named);
    }
    utsname system{};
    uname(&system);
    const std::string ofDebian = "/usr/lib/" + std::string(system.machine) + "-linux-gnu";
    for (const fs::path folder : {ofDebian.c_str(), "/usr/lib64", "/usr/lib", "/usr/local/lib"})
        for (const char* name : {"faketime/libfaketimeMT.so.1", "libfaketime/libfaketimeMT.so.1"})
            if (fs::is_regular_file(folder / name, error))
                return folder / name;
    throw Unreachable(
        std::string("setting the app's clock needs libfaketime, which is not installed. Install "
                    "the package libfaketime, or set ") +
        faketimeVariable + " to the path of libfaketimeMT.so.1.");
}

/// The C library knows only the time zone of its own process, so `date` is asked.
std::int64_t secondsSince1970(const std::string& moment, const Environment& environment) {
    std::string output;
    Exit exit;
    try {
        exit = ChildProcess({.command = {"date", "-d", replaced(moment, "T", " "), "+%s"},
                             .environment = environment,
                             .onOutput =
                                 [&](OutputStream stream, std::string_view bytes) {
                                     output += stream == OutputStream::Standard ? bytes : "";
                                 }})
                   .wait();
    } catch (const std::system_error& error) {
        throw Unreachable("setting the app's clock needs the program date: " + error.code().message() + ".");
    }
    if (exit.shellCode() != 0)
        throw Unreachable("the app's time zone has no " + moment +
                          ", as when summer time skips an hour. Choose another 'clock'.");
    return std::atoll(output.c_str());
}

} // namespace

FakeClock::FakeClock(Environment& environment, const std::string& moment, const fs::path& ownLibraries) {
    const fs::path realSleep = paths_.ofOwn(ownLibraries, "reprise-real-sleep");
    const std::string libraries = realSleep.string() + ":" + paths_.of(findLibfaketime()).string();
    // With an offset, the clock runs on in every later process.
    const std::int64_t start = secondsSince1970(moment, environment);
    const std::int64_t offset =
        start - std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    environment["FAKETIME"] = (offset < 0 ? "" : "+") + std::to_string(offset);
    std::string& preload = environment["LD_PRELOAD"];
    preload += (preload.empty() ? "" : ":") + libraries;
    environment["FAKETIME_DONT_FAKE_MONOTONIC"] = "1";
    // With that fix, QWaitCondition does not wait.
    environment["FAKETIME_FORCE_MONOTONIC_FIX"] = "0";
    // Python and Fontconfig would take their caches for stale, and write them anew with the wrong times.
    environment["NO_FAKE_STAT"] = "1";
    environment["FAKE_UTIME"] = "0";
    shareMemory(environment);
}

FakeClock::~FakeClock() {
    sem_unlink(semaphore_.c_str());
    shm_unlink(memory_.c_str());
}

/// Given none, libfaketime makes these in the app. A killed app would leave them behind, and one that
/// restarts itself would take them from its successor.
void FakeClock::shareMemory(Environment& environment) {
    constexpr off_t enoughBytes = 4096;
    const std::string name = "/reprise-clock-" + randomHex(8);
    semaphore_ = name + "-lock";
    memory_ = name;
    const Descriptor memory(shm_open(memory_.c_str(), O_CREAT | O_EXCL | O_RDWR, 0600));
    sem_t* semaphore = sem_open(semaphore_.c_str(), O_CREAT | O_EXCL, 0600, 1);
    if (semaphore == SEM_FAILED)
        return;
    sem_close(semaphore);
    if (ftruncate(memory.get(), enoughBytes) == 0)
        environment["FAKETIME_SHARED"] = semaphore_ + " " + memory_;
}

} // namespace reprise
