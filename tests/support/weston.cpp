#include "tests/support/weston.h"

#include <algorithm>
#include <regex>

namespace reprise::testing {
namespace {

constexpr const char* paletteTitle = "Reprise";

Box boundsIn(const json::object& element) {
    const json::array box = arrayAt(element, "bounds");
    const auto at = [&](std::size_t index) { return box[index].to_number<int>(); };
    return {at(0), at(1), at(2), at(3)};
}

/// Weston lists a new window at once, and gives it the pointer only after its next frame. A screenshot waits
/// for that.
void awaitFrame(const Sandbox& sandbox) {
    REQUIRE(sandbox.run({"weston-screenshooter"}).code == 0);
}

/// Weston lets any window be dragged while Super is held. It must be in front at that point.
void moveOnWeston(const Sandbox& sandbox, const WestonWindow& window, int x, int y) {
    constexpr int grip = 12;
    const auto at = [](int coordinate) { return std::to_string(coordinate + grip); };
    REQUIRE(sandbox
                .run({"xdotool", "mousemove", at(window.frame.x), at(window.frame.y), "keydown", "super",
                      "mousedown", "1", "mousemove", at(x), at(y), "mouseup", "1", "keyup", "super"})
                .code == 0);
    eventually("Weston moves " + window.title, [&] {
        const Box now = westonWindow(sandbox, window.title).frame;
        return now.x == x && now.y == y;
    });
}

} // namespace

bool isOnWeston(const Sandbox& sandbox) {
    return sandbox.environment.contains("WAYLAND_DISPLAY") && sandbox.environment.contains("DISPLAY");
}

std::vector<WestonWindow> westonWindows(const Sandbox& sandbox) {
    static const std::regex view(
        R"(top-level window(?: '(.*)')?.*\n\s*position: \((-?\d+), (-?\d+)\) -> \((-?\d+), (-?\d+)\))");
    const std::string scene = sandbox.run({"weston-debug", "scene-graph"}).out;
    std::vector<WestonWindow> windows;
    for (std::sregex_iterator match(scene.begin(), scene.end(), view), end; match != end; ++match) {
        const auto at = [&](int group) { return std::stoi(match->str(group)); };
        windows.push_back({match->str(1), {at(2), at(3), at(4) - at(2), at(5) - at(3)}});
    }
    return windows;
}

WestonWindow westonWindow(const Sandbox& sandbox, const std::string& title) {
    WestonWindow found;
    eventually("Weston shows " + title, [&] {
        const std::vector<WestonWindow> all = westonWindows(sandbox);
        const auto window = std::ranges::find(all, title, &WestonWindow::title);
        if (window != all.end())
            found = *window;
        return window != all.end();
    });
    awaitFrame(sandbox);
    return found;
}

Box placeOnWeston(const Sandbox& sandbox, const Tools& tools, const json::object& element) {
    json::object target = objectAt(element, "target");
    // Qt knows where a popup is in the window that it belongs to, which is the front one.
    const bool isInPopup = member(target, "window") == R"("popup")";
    const std::string ref = textAt(element, "ref");
    Box box = boundsIn(element);
    eventually("Weston shows the window of " + compactJson(target), [&] {
        for (const auto& [title, frame] : westonWindows(sandbox)) {
            target["window"] = "window:" + (title.empty() ? "*" : title);
            const auto read = [&](json::object arguments) {
                arguments.insert({{"timeout", 0}, {"maxRows", 0}, {"properties", false}});
                return tools.call("read", compactJson(arguments));
            };
            const json::object window = read({{"window", target["window"]}});
            if (!window.contains("bounds") ||
                (!isInPopup && member(read({{"target", target}}), "ref") != '"' + ref + '"'))
                continue;
            const Box content = boundsIn(window);
            const int border = (frame.width - content.width) / 2;
            box.x += frame.x + border - content.x;
            box.y += frame.y + frame.height - border - content.height - content.y;
            return true;
        }
        return false;
    });
    awaitFrame(sandbox);
    return box;
}

void arrangeOnWeston(const Sandbox& sandbox) {
    westonWindow(sandbox, paletteTitle);
    std::vector<WestonWindow> windows;
    eventually("Weston shows the app", [&] { return (windows = westonWindows(sandbox)).size() > 1; });
    // Weston adds up the moves of X11's pointer, and may start from another place. The two meet in the
    // corners.
    REQUIRE(
        sandbox.run({"xdotool", "mousemove", "0", "0", "mousemove", "9999", "9999", "mousemove", "0", "0"})
            .code == 0);
    // Each is in front of those that have yet to be moved.
    for (const WestonWindow& window : windows)
        moveOnWeston(sandbox, window, window.title == paletteTitle ? 1300 : 20, 50);
    // On its title bar. Dragging does not raise a window.
    REQUIRE(sandbox.run({"xdotool", "mousemove", "70", "65", "click", "1"}).code == 0);
}

} // namespace reprise::testing
