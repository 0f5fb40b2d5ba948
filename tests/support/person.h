#pragma once

#include "tests/support/launched.h"

namespace reprise::testing {

struct Box {
    int x, y, width, height;
    bool operator==(const Box&) const = default;
};

/// The `how` of a double or triple click.
Words quickClicks(int count);

/// A person at the screen, played by xdotool. Reprise's reads only tell where things are.
class Hands {
public:
    /// Qt can be wrong about where a frameless window is, so for the one called `frameless` the X server is
    /// asked.
    Hands(const Sandbox& sandbox, const Tools& tools, std::string frameless = {})
        : sandbox_(sandbox), tools_(tools), frameless_(std::move(frameless)) {}

    Box find(const std::string& target) const;
    /// `across` is a percentage of the element's width. `how` is xdotool's click arguments.
    void click(const std::string& target, const Words& how = {"1"}, int across = 50) const;
    void clickAt(int x, int y, const Words& how = {"1"}) const;
    void clickNamed(const std::string& name) const { click(R"({"name":")" + name + "\"}"); }
    /// Clicks each entry of a path, starting in the menu bar or in the open menu.
    void menu(const Words& path, bool open = false) const;
    void point(const std::string& target) const;
    /// From the middle of `target` to a place on the screen, as slowly as a drag between windows needs.
    void drag(const std::string& target, int x, int y) const;
    void drag(const std::string& target, const std::string& onto) const;
    void type(const std::string& text) const;
    void keys(const Words& keys) const;
    void xdotool(Words arguments) const;

    /// Waits until the outline has this text.
    void see(const std::string& text) const;
    /// Waits until the window manager has given the focus to the window with this title.
    void awaitFocus(const std::string& title) const;
    std::string focusedTitle() const;

    /// Pixels of the screen for each of the app's.
    double scale = 1;

private:
    Box boundsOf(const std::string& target) const;

    const Sandbox& sandbox_;
    const Tools& tools_;
    std::string frameless_;
};

/// An app with the real palette. The palette is a Qt app too, so a second Reprise around the first tells
/// where its buttons are and what it shows. All input to both is real.
class Studio : public Sandbox {
public:
    explicit Studio(const Words& app, const Words& command = {"record", "t"}, const Environment& more = {});

    /// Presses a button of the palette.
    void press(const std::string& name) const;
    /// Presses Done, and waits for the exported test.
    void finish() const;
    /// Waits until the recording is exactly these steps.
    void recorded(const Words& steps) const;
    /// Runs `reprise test` as often as a soak asks for, at the size that it was recorded at and at another.
    void replaysUnedited() const;
    /// Adds a check of this element with the palette's offer that has this text.
    void check(const std::string& target, const std::string& offer) const;
    /// Adds the suggested check that has this text.
    void accept(const std::string& suggestion) const;

    Launched palette;
    Tools app;
    Hands inApp{*this, app};
    Hands inPalette{*this, palette, "Reprise"};
};

} // namespace reprise::testing
