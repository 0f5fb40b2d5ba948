#include "engine/system/process_id.h"

#include <chrono>
#include <fstream>
#include <sstream>
#include <sys/random.h>
#include <system_error>
#include <unistd.h>
#include <vector>

namespace reprise {

std::string processId(int pid) {
    std::string line;
    std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), line);
    // The name, in brackets, may hold anything. After it come the state and, 19 fields on, the start time.
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string state;
    std::string started;
    fields >> state;
    for (int skipped = 0; skipped < 19; ++skipped)
        fields >> started;
    if (!fields || state == "Z" || state == "X")
        return {};
    static const std::string boot = [] {
        std::string id;
        std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
        return id.substr(0, 8);
    }();
    return std::to_string(pid) + "@" + started + "@" + boot;
}

std::string ownProcessId() {
    return processId(getpid());
}

bool isRunning(const std::string& id) {
    return !id.empty() && processId(std::atoi(id.c_str())) == id;
}

std::string randomHex(std::size_t bytes) {
    std::vector<unsigned char> noise(bytes);
    if (getentropy(noise.data(), noise.size()) != 0)
        throw std::system_error(errno, std::generic_category(), "no source of randomness");
    std::string hex;
    for (const unsigned char byte : noise)
        hex.append(1, "0123456789abcdef"[byte >> 4]).append(1, "0123456789abcdef"[byte & 15]);
    return hex;
}

std::int64_t steadyClock() {
    using namespace std::chrono;
    const std::int64_t ticks = duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
    static const std::int64_t offset = wallClock() - ticks;
    return ticks + offset;
}

std::int64_t wallClock() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace reprise
