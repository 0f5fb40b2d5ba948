// Preloaded in front of libfaketime. Its version 0.9.10 shifts the end of a sleep on the monotonic clock too,
// so that Python's time.sleep fails or never returns.
#include <dlfcn.h>

#include <ctime>

namespace {

using Sleep = int (*)(clockid_t, int, const timespec*, timespec*);

Sleep realSleep = nullptr;
Sleep shiftedSleep = nullptr;

[[gnu::constructor]] void findSleeps() {
    realSleep = reinterpret_cast<Sleep>(dlsym(dlopen("libc.so.6", RTLD_LAZY), "clock_nanosleep"));
    shiftedSleep = reinterpret_cast<Sleep>(dlsym(RTLD_NEXT, "clock_nanosleep"));
}

} // namespace

extern "C" [[gnu::visibility("default")]] int clock_nanosleep(clockid_t clock, int flags,
                                                              const timespec* time, timespec* rest) {
    // The constructor of another library may sleep before ours has run.
    if (!shiftedSleep)
        findSleeps();
    return (clock == CLOCK_REALTIME ? shiftedSleep : realSleep)(clock, flags, time, rest);
}
