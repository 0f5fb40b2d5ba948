#pragma once

#include "tests/support/person.h"

namespace reprise::testing {

/// A place on the screen.
struct Spot {
    int x, y;
    Spot moved(int right, int down) const { return {x + right, y + down}; }
};

/// Gestures that follow each other at the pace of a hand, whether or not the app keeps up.
class Motion {
public:
    Motion& to(Spot spot);
    /// In one move, as a flick of the hand reaches the app.
    Motion& jump(Spot spot);
    Motion& down(Spot spot);
    Motion& up();
    /// The moment that a person takes to act on what they have seen.
    Motion& react();
    /// A pause after which Qt takes the next click or character for a new gesture.
    Motion& think();
    Motion& wheelDown();
    Motion& click(Spot spot, int count = 1);
    /// Presses at the first spot, and releases at the last.
    Motion& drag(const std::vector<Spot>& path);
    /// Keys are named as xdotool names them.
    Motion& key(const std::string& name);
    Motion& keyDown(const std::string& name);
    Motion& keyUp(const std::string& name);
    Motion& type(const std::string& text);

    const Words& words() const { return words_; }

private:
    Motion& add(const Words& words);

    Words words_;
};

/// An app that is being recorded, with the palette beside it. The app writes what happens to `events.txt`.
class LiveDemonstration : public Sandbox {
public:
    LiveDemonstration(const Words& command, const std::string& title);

    Spot middleOf(const std::string& target) const;
    Spot named(const std::string& name) const { return middleOf(R"({"name":")" + name + "\"}"); }
    /// The top left corner.
    Spot cornerOf(const std::string& target) const;
    void perform(const Motion& motion) const { hands.xdotool(motion.words()); }

    std::string events() const { return read("app/events.txt"); }
    void awaitEvent(const std::string& text) const;
    /// Ends the recording once the app has noted exactly this. Its export must have no gap, and `reprise
    /// test` must pass and have the app note the same.
    void replaysTo(const std::string& expected);

    /// Of the export, with a space between them.
    std::string actions() const;
    /// The steps of the export, one a line.
    std::string steps() const;

    Launched app;
    Hands hands{*this, app};

private:
    json::array exported_;
};

/// One case of `fixtures/pyqt/literal.py`.
struct WidgetsDemonstration : LiveDemonstration {
    explicit WidgetsDemonstration(const std::string& name);
};

/// One page of the quick-cases app.
struct QuickDemonstration : LiveDemonstration {
    explicit QuickDemonstration(const std::string& name)
        : LiveDemonstration({built("quick-cases"), name}, "Quick cases") {}
};

} // namespace reprise::testing
