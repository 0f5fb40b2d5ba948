#include "tests/support/person.h"

#include "formats/base/text.h"
#include "tests/support/weston.h"

#include <cmath>
#include <iostream>

namespace reprise::testing {
namespace {

Words inner(Sandbox& sandbox, const Words& command, const Words& app, const Environment& more) {
    for (const auto& [name, value] : more)
        sandbox.environment[name] = value;
    Words words{built("reprise")};
    for (const Words& part : {command, Words{"--port", "0", "--"}, app})
        words.insert(words.end(), part.begin(), part.end());
    return words;
}

int numberAfter(const std::string& text, const std::string& label) {
    return text == Has(label) ? std::stoi(text.substr(text.find(label) + label.size())) : -1;
}

} // namespace

Box Hands::find(const std::string& target) const {
    if (isOnWeston(sandbox_))
        return placeOnWeston(sandbox_, tools_,
                             tools_.must("read", R"({"timeout":20000,"maxRows":0,"target":)" + target + "}"));
    Box box = boundsOf(target);
    eventually("the window manager shows the window", [&] {
        if (frameless_.empty())
            return true;
        const Box window = boundsOf(R"({"role":"window","window":"main"})");
        const std::string info = sandbox_.run({"xwininfo", "-name", frameless_}).out;
        box = boundsOf(target);
        if (info != Has("IsViewable") || numberAfter(info, "Height:") != window.height ||
            boundsOf(R"({"role":"window","window":"main"})") != window)
            return false;
        box.x += numberAfter(info, "Absolute upper-left X:") - window.x;
        box.y += numberAfter(info, "Absolute upper-left Y:") - window.y;
        return true;
    });
    return box;
}

Box Hands::boundsOf(const std::string& target) const {
    const json::array box =
        arrayAt(tools_.must("read", R"({"timeout":20000,"maxRows":0,"target":)" + target + "}"), "bounds");
    const auto at = [&](std::size_t index) {
        return static_cast<int>(std::lround(box[index].to_number<int>() * scale));
    };
    return {at(0), at(1), at(2), at(3)};
}

Words quickClicks(int count) {
    // Two presses within one millisecond are no double click to Qt, and no hand makes them. Asking where the
    // pointer is has the X server stamp one press before the pause that leads to the next.
    Words words{"1"};
    for (int click = 1; click < count; ++click)
        words.insert(words.end(), {"getmouselocation", "sleep", "0.01", "click", "--delay", "1", "1"});
    return words;
}

void Hands::xdotool(Words arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    REQUIRE(sandbox_.run(arguments).code == 0);
}

void Hands::clickAt(int x, int y, const Words& how) const {
    // A hand never arrives in one jump, and menus wait for it to move.
    Words words{"mousemove",
                std::to_string(x - 2),
                std::to_string(y),
                "mousemove",
                std::to_string(x),
                std::to_string(y),
                "click",
                "--delay",
                "1"};
    words.insert(words.end(), how.begin(), how.end());
    xdotool(words);
}

void Hands::click(const std::string& target, const Words& how, int across) const {
    Box box;
    // Qt Quick gives a new row its place only with the next frame.
    eventually("this is drawn: " + target, [&] { return (box = find(target)).width > 0; });
    clickAt(box.x + box.width * across / 100, box.y + box.height / 2, how);
}

void Hands::menu(const Words& path, bool open) const {
    for (const auto& entry : path)
        click(std::exchange(open, true) ? R"({"role":"menuitem","window":"popup","name":")" + entry + "\"}"
                                        : R"({"role":"menu","name":")" + entry + "\"}");
    eventually("the menu closes",
               [&] { return tools_.text("snapshot", R"({"window":"popup"})") == Has("NOT_FOUND"); });
}

void Hands::point(const std::string& target) const {
    const Box box = find(target);
    xdotool({"mousemove", std::to_string(box.x + box.width / 2), std::to_string(box.y + box.height / 2)});
}

void Hands::drag(const std::string& target, int x, int y) const {
    constexpr int moves = 12;
    const Box box = find(target);
    const int fromX = box.x + std::min(box.width / 2, 60);
    const int fromY = box.y + box.height / 2;
    Words words{"mousemove", std::to_string(fromX), std::to_string(fromY), "mousedown", "1"};
    // This is the pace of a hand, and no wait for the app.
    for (int move = 1; move <= moves + 2; ++move)
        words.insert(words.end(),
                     {"mousemove",
                      std::to_string(fromX + (x - fromX) * std::min(move, moves) / moves +
                                     (move == moves + 1 ? 1 : 0)),
                      std::to_string(fromY + (y - fromY) * std::min(move, moves) / moves), "sleep", "0.04"});
    xdotool(words);
    tools_.must("read_clipboard");
    xdotool({"mouseup", "1"});
}

void Hands::drag(const std::string& target, const std::string& onto) const {
    const Box box = find(onto);
    drag(target, box.x + box.width / 2, box.y + box.height / 2);
}

void Hands::type(const std::string& text) const {
    // xdotool would send a line break as the Linefeed key.
    xdotool({"type", "--delay", "2", "--", replaced(text, "\n", "\r")});
}

void Hands::keys(const Words& keys) const {
    Words words{"key", "--delay", "2"};
    words.insert(words.end(), keys.begin(), keys.end());
    xdotool(words);
}

void Hands::see(const std::string& text) const {
    std::string outline;
    INFO("the outline was:\n" << outline);
    eventually("the screen shows " + text,
               [&] { return (outline = tools_.text("snapshot", R"({"maxBytes":30000})")) == Has(text); });
}

std::string Hands::focusedTitle() const {
    if (isOnWeston(sandbox_)) {
        const std::vector<WestonWindow> windows = westonWindows(sandbox_);
        return windows.empty() ? "" : windows.front().title;
    }
    return sandbox_.run({"xdotool", "getwindowfocus", "getwindowname"}).out;
}

void Hands::awaitFocus(const std::string& title) const {
    eventually("the focus is on " + title, [&] { return focusedTitle() == Has(title); });
    if (isOnWeston(sandbox_))
        return;
    // The app has heard where its window went once it knows what the X server knows.
    std::string seen;
    INFO(seen);
    eventually("the app knows where " + title + " is", [&] {
        const std::string info = sandbox_.run({"sh", "-c", "xwininfo -id $(xdotool getwindowfocus)"}).out;
        const Box box = find(R"({"role":"window","nth":1,"match":"contains","name":")" + title + "\"}");
        seen = "the app says " + std::to_string(box.x) + ", " + std::to_string(box.y) + info;
        return std::abs(numberAfter(info, "Absolute upper-left X:") - box.x) < scale &&
               std::abs(numberAfter(info, "Absolute upper-left Y:") - box.y) < scale;
    });
}

Studio::Studio(const Words& appCommand, const Words& command, const Environment& more)
    : palette(*this, inner(*this, command, appCommand, more)) {
    std::vector<int> ports;
    eventually("both hosts listen", [&] { return (ports = portsIn(palette.host.out())).size() == 2; });
    const bool innerFirst = flagAt(Tools{ports[0]}.must("session"), "palette");
    app.port = ports[innerFirst ? 0 : 1];
    palette.port = ports[innerFirst ? 1 : 0];
    inPalette.see("button \"Done\"");
    if (isOnWeston(*this))
        arrangeOnWeston(*this);
}

void Studio::press(const std::string& name) const {
    const std::string target = R"({"role":"button","match":"contains","name":")" + name + "\"}";
    eventually(name + " can be pressed", [&] {
        const json::object button = palette.call("read", "{\"target\":" + target + "}");
        return button.contains("state") && member(button, "state") != Has("disabled");
    });
    inPalette.click(target);
}

void Studio::accept(const std::string& suggestion) const {
    press(suggestion);
    eventually("the suggestion goes", [&] {
        return palette
            .call("read", R"({"timeout":1,"target":{"role":"button","match":"contains","name":")" +
                              suggestion + "\"}}")
            .contains("reason");
    });
}

void Studio::check(const std::string& target, const std::string& offer) const {
    press("Check");
    inPalette.see("Click what you want to check");
    inApp.click(target);
    inPalette.see("What should be checked?");
    press(offer);
    eventually("the offers go", [&] { return palette.text("snapshot") != Has("What should be checked?"); });
}

void Studio::finish() const {
    press("Done");
    inPalette.see("Saved uitest/t.json");
    REQUIRE(fs::exists(folder / "uitest/t.json"));
}

void Studio::recorded(const Words& steps) const {
    std::string now;
    INFO("the recording was:\n" << now);
    eventually("the recording is:\n" + joined(steps, "\n"),
               [&] { return (now = app.recorded()) == joined(steps, "\n") + (steps.empty() ? "" : "\n"); });
}

void Studio::replaysUnedited() const {
    INFO(read("uitest/t.json"));
    const std::string runs = soakRuns();
    // Offscreen the screen is larger, and so is a window that fills it. The option resizes the others.
    Words resized{
        "env", "QT_QPA_PLATFORM=offscreen", built("reprise"), "test", "--repeat", runs, "--jobs", "2", "--"};
    for (const auto& word : textsAt(objectAt(app.must("session"), "app"), "command"))
        resized.push_back(word);
    resized.insert(resized.end(), {"-qwindowgeometry", "1150x780"});
    for (const Finished& result : {reprise({"test", "--repeat", runs}), run(resized)}) {
        CHECK(result.out == Has("\n" + runs + " passed, 0 failed"));
        std::cout << result.out.substr(result.out.rfind('\n', result.out.size() - 2) + 1);
    }
}

} // namespace reprise::testing
