#include "engine/os/server_process.h"

namespace reprise {

ServerProcess::ServerProcess(ProcessOptions options, Pattern readyLine)
    : readyLine_(std::move(readyLine)), child_(withCallbacks(std::move(options))) {}

ProcessOptions ServerProcess::withCallbacks(ProcessOptions options) {
    options.onOutput = [this](OutputStream /*stream*/, std::string_view bytes) {
        constexpr std::size_t mostKeptBytes = std::size_t{256} << 10;
        const std::lock_guard lock(mutex_);
        if (found_)
            return;
        output_ += bytes;
        output_.erase(0, output_.size() - std::min(output_.size(), mostKeptBytes));
        found_ = readyLine_.find(output_);
        changed_.notify_all();
    };
    options.onExit = [this](Exit /*exit*/) {
        const std::lock_guard lock(mutex_);
        exited_ = true;
        changed_.notify_all();
    };
    return options;
}

std::optional<std::string> ServerProcess::awaitReady(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, timeout, [this] { return found_ || exited_; });
    return found_;
}

std::string ServerProcess::output() const {
    const std::lock_guard lock(mutex_);
    return output_;
}

} // namespace reprise
