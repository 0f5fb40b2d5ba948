#pragma once

#include "engine/log/journal.h"
#include "engine/log/linker.h"
#include "engine/run/driver.h"

namespace reprise {

/// Where the person is: what they are doing in the app and the palette, and what they have been asked.
/// It hears the probe's news, and keeps the probe listening for what it should. Thread-safe.
class Person {
public:
    struct State {
        /// There is a palette.
        bool present = false;
        /// The person's input joins the recording while that is open.
        bool armed = false;
        bool replaying = false;
        /// Why the next click picks an element: "check", "target", "agent", or empty.
        std::string picking;
        json::array paletteRect;
        json::object window;
        json::object draft;
        json::array suggestions;
        json::object hover;
        json::object picked;
        /// From an agent: numbered boxes, and a question with its answer once there is one.
        json::array boxes;
        json::object question;
        json::object answer;
        /// What the palette has to tell: `kind` and `text`.
        json::object notice;
    };

    Person(Driver& driver, Linker& linker, std::function<void()> onChange);

    State state() const;
    /// Changes the state, then brings the probe and the palette up to date.
    void update(const std::function<void(State&)>& change);
    void notify(const std::string& kind, const std::string& text);
    bool isRecording() const;
    /// What the person is in the middle of and how that ends, or nothing.
    std::string occupation() const;

    /// Has the gesture in progress join the recording now.
    void flush(bool withMenus = false);
    /// Tells the probe what to listen for. `focus` also gives the keyboard back to the app.
    void syncProbe(bool focus = false);
    /// On the probe's thread.
    void hear(const json::object& news);
    /// The app has gone, so the gesture in progress is what ended it.
    void appEnded();

private:
    void join(const json::object& step, bool leavesDialog, const json::object& fingerprints = {});
    void pick(const json::value& picked);

    Driver& driver_;
    Linker& linker_;
    std::function<void()> onChange_;
    mutable std::mutex mutex_;
    std::mutex syncing_;
    State state_;
    /// A draft that joined while the app was silent, and that the app may yet report as a step.
    json::object joinedEarly_;
};

} // namespace reprise
