#include "engine/base/errors.h"
#include "engine/os/display.h"
#include "engine/os/private_network.h"
#include "engine/os/random.h"
#include "engine/os/server_process.h"
#include <cmath>

namespace reprise {
namespace {

constexpr const char* keyFileName = "key";

/// One entry of an Xauthority file, for any address and display.
std::string randomAuthority() {
    const auto field = [](const std::string& bytes) {
        return std::string{'\0', static_cast<char>(bytes.size())} + bytes;
    };
    return "\xFF\xFF" + field("") + field("") + field("MIT-MAGIC-COOKIE-1") + field(randomHex(8));
}

std::string geometryFor(const World& world) {
    const auto pixels = [&](std::size_t side, int usual) {
        const int size = world.size.empty() ? usual : world.size[side];
        return std::to_string(std::lround(size * world.scale.value_or(1)));
    };
    return pixels(0, 1920) + "x" + pixels(1, 1200) + "x24";
}

} // namespace

const char* const PrivateScreen::qtPlatform = "xcb";

PrivateScreen::PrivateScreen(const World& world) : world_(world) {
    const fs::path key = folder_.path() / keyFileName;
    writeAtomically(key, randomAuthority(), Existing::Keep);
    ProcessOptions xvfb{.command = {"Xvfb", "-displayfd", "1", "-screen", "0", geometryFor(world),
                                    "-nolisten", "tcp", "-noreset", "-auth", key.string()},
                        .environment = environmentWithoutSecrets(),
                        .lifetime = ProcessOptions::Lifetime::OwnedWithDescendants};
    // From another network it cannot see that a display's number is taken, and would replace that display's
    // socket in /tmp.
    if (hasPrivateNetwork())
        xvfb.command.insert(xvfb.command.end(), {"-nolisten", "unix"});
    try {
        // It prints its display's number once it takes connections.
        server_ = std::make_unique<ServerProcess>(xvfb, Pattern(R"((?:^|\n)([0-9]+)\n)"));
    } catch (const std::system_error&) {
        throw Unreachable(
            "this test needs an X server of its own, and Xvfb is not on PATH. Install the package xvfb.");
    }
}

Environment PrivateScreen::variables() const {
    const auto number = server_->awaitReady(std::chrono::seconds(20));
    if (!number)
        throw Unreachable("Xvfb did not start: " + server_->output());
    Environment variables{{"DISPLAY", ":" + *number},
                          {"XAUTHORITY", (folder_.path() / keyFileName).string()},
                          {"QT_QPA_PLATFORM", qtPlatform}};
    if (world_.screen == WorldScreen::X11)
        variables["LIBGL_ALWAYS_SOFTWARE"] = "1";
    else
        variables["QT_QUICK_BACKEND"] = "software";
    return variables;
}

bool PrivateScreen::suits(const World& world) const {
    return world.screen == world_.screen && geometryFor(world) == geometryFor(world_);
}

PrivateScreen::~PrivateScreen() {
    // It is asked first, so that it removes its socket.
    server_->child().terminate();
    server_->child().waitFor(std::chrono::seconds(2));
}

} // namespace reprise
