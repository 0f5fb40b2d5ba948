#include "cli/app/private_screen.h"

#include "engine/http/client.h"
#include "engine/system/process_id.h"
#include "formats/steps/text_check.h"

#include <csignal>

namespace reprise {
namespace {

using namespace std::chrono_literals;

/// One entry of an Xauthority file, for any address and display.
std::string authority() {
    const auto field = [](const std::string& bytes) {
        return std::string{'\0', static_cast<char>(bytes.size())} + bytes;
    };
    return "\xFF\xFF" + field("") + field("") + field("MIT-MAGIC-COOKIE-1") + field(randomHex(8));
}

} // namespace

PrivateScreen::PrivateScreen() {
    const AppSpec spec{.command = {"Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten",
                                   "tcp", "-noreset", "-auth", "${run.dir}/key"},
                       .fresh = true};
    try {
        pad_.emplace(spec, "");
    } catch (const Unreachable&) {
        throw Unreachable(
            "this test needs an X server of its own, and Xvfb is not on PATH. Install the package xvfb.");
    }
    const fs::path key = pad_->runDir / "key";
    writeAtomically(key, authority(), Existing::Keep);
    const Process& server = server_.emplace(*pad_, AppSpec::Output::Kept, true, [this](Exit) {
        const std::lock_guard lock(mutex_);
        ended_ = true;
        changed_.notify_all();
    });
    // It prints its display's number once it takes connections.
    std::optional<std::string> number;
    for (int waited = 0; !(number = matchIn(R"((?:^|\n)(\d+)\n)", server.outputTail())); ++waited)
        if (awaitEnd(2ms) || waited > 10'000)
            throw Unreachable("Xvfb did not start: " + server.outputTail());
    variables_ = {{"DISPLAY", ":" + *number},
                  {"XAUTHORITY", key.string()},
                  {"QT_QPA_PLATFORM", "xcb"},
                  {"QT_QUICK_BACKEND", "software"}};
}

PrivateScreen::~PrivateScreen() {
    // Politely at first, so that it removes its socket.
    if (server_ && kill(server_->pid(), SIGTERM) == 0)
        awaitEnd(2s);
}

bool PrivateScreen::awaitEnd(std::chrono::milliseconds most) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, most, [this] { return ended_; });
}

} // namespace reprise
