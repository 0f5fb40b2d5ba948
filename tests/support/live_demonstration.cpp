#include "tests/support/live_demonstration.h"

#include "formats/base/text.h"
#include "tests/support/weston.h"

#include <algorithm>

namespace reprise::testing {
namespace {

/// `reprise test` removes the folder that it starts an app in, so the app works in one that stays.
Words inLastingFolder(const Sandbox& sandbox, Words command) {
    fs::create_directory(sandbox / "app");
    command.insert(command.begin(), {"env", "-C", sandbox / "app"});
    return command;
}

/// The last test may have left the pointer where the next app reacts to it.
Sandbox& withPointerAside(Sandbox& sandbox) {
    REQUIRE(sandbox.run({"xdotool", "mousemove", "0", "999"}).code == 0);
    return sandbox;
}

} // namespace

Motion& Motion::add(const Words& words) {
    words_.insert(words_.end(), words.begin(), words.end());
    return *this;
}

Motion& Motion::jump(Spot spot) {
    return add({"mousemove", std::to_string(spot.x), std::to_string(spot.y)});
}

Motion& Motion::to(Spot spot) {
    // A hand never arrives in one jump, and menus wait for it to move.
    return jump(spot.moved(-2, 0)).jump(spot).add({"sleep", "0.03"});
}

Motion& Motion::down(Spot spot) {
    // A window manager freezes the pointer at a press, and on a busy machine the X server then merges the
    // moves that have queued up. The tremor ends when the pointer is free, and does not wait for the app.
    return to(spot).add({"mousedown", "1", "mousemove_relative", "--sync", "0", "1"}).jump(spot);
}

Motion& Motion::think() {
    return add({"sleep", "1"});
}

Motion& Motion::wheelDown() {
    return add({"click", "5"});
}

Motion& Motion::up() {
    return add({"mouseup", "1", "sleep", "0.03"});
}

Motion& Motion::react() {
    return add({"sleep", "0.15"});
}

Motion& Motion::click(Spot spot, int count) {
    for (int done = 0; done < count; ++done)
        down(spot).up();
    return *this;
}

Motion& Motion::drag(const std::vector<Spot>& path) {
    constexpr int moves = 8;
    down(path.front());
    for (std::size_t leg = 1; leg < path.size(); ++leg) {
        const Spot from = path[leg - 1];
        const Spot goal = path[leg];
        for (int move = 1; move <= moves; ++move)
            jump(from.moved((goal.x - from.x) * move / moves, (goal.y - from.y) * move / moves))
                .add({"sleep", "0.02"});
    }
    return up();
}

Motion& Motion::key(const std::string& name) {
    return add({"key", name});
}

Motion& Motion::keyDown(const std::string& name) {
    return add({"keydown", name});
}

Motion& Motion::keyUp(const std::string& name) {
    return add({"keyup", name});
}

Motion& Motion::type(const std::string& text) {
    // xdotool would send a line break as the Linefeed key.
    return add({"type", "--args", "1", replaced(text, "\n", "\r")});
}

LiveDemonstration::LiveDemonstration(const Words& command, const std::string& title)
    : app(withPointerAside(*this), inLastingFolder(*this, command), {}, {"record", "t"}) {
    INFO(app.host.err());
    if (isOnWeston(*this))
        arrangeOnWeston(*this);
    else
        eventually("the palette shows", [&] {
            return run({"xwininfo", "-name", "Reprise"}).out == Has("IsViewable");
        });
    hands.awaitFocus(title);
}

Spot LiveDemonstration::middleOf(const std::string& target) const {
    Box box{};
    eventually("this is drawn: " + target, [&] { return (box = hands.find(target)).width > 0; });
    return {box.x + box.width / 2, box.y + box.height / 2};
}

Spot LiveDemonstration::cornerOf(const std::string& target) const {
    const Box box = hands.find(target);
    return {box.x, box.y};
}

void LiveDemonstration::awaitEvent(const std::string& text) const {
    std::string noted;
    INFO("the app had noted:\n" << noted);
    eventually("the app notes " + text, [&] { return (noted = events()) == Has(text); });
}

void LiveDemonstration::replaysTo(const std::string& expected) {
    std::string shown;
    INFO("the demonstration made the app note:\n" << shown);
    eventually("the app notes:\n" + expected, [&] {
        return std::ranges::count(shown = events(), '\n') >= std::ranges::count(expected, '\n');
    });
    app.must("recording", R"({"op":"stop"})");
    // INFO is evaluated as a failure is printed, when doctest cannot take the INFO inside this call.
    const std::string recording = app.recorded();
    INFO("the recording was:\n" << recording);
    REQUIRE((shown = events()) == expected);
    app.must("export_recorded_test", R"({"name":"t"})");
    exported_ = arrayAt(parse(read("uitest/t.json")), "steps");
    CHECK(actions() != Has("gap"));

    fs::remove(folder / "app/events.txt");
    const Finished replay = reprise({"test"});
    INFO(replay.out << replay.err);
    CHECK(replay.code == 0);
    CHECK(events() == shown);
}

std::string LiveDemonstration::actions() const {
    Words all;
    for (const auto& step : exported_)
        all.push_back(textAt(step.as_object(), "action"));
    return joined(all, " ");
}

std::string LiveDemonstration::steps() const {
    std::string lines;
    for (const auto& step : exported_)
        lines += compactJson(step) + "\n";
    return lines;
}

WidgetsDemonstration::WidgetsDemonstration(const std::string& name)
    : LiveDemonstration(pythonApp("fixtures/pyqt/literal.py", {name}), "Literal") {}

} // namespace reprise::testing
