#pragma once

#include "recorder/capture/reducer/gesture.h"

#include <map>
#include <span>

namespace reprise::capture {

/// What a person who is waiting would watch in an element.
struct Appearance {
    bool shown = false;
    std::string text;
    bool disabled = false;
    bool hasRows = false;

    bool operator==(const Appearance&) const = default;
};

struct SeenChange {
    ElementId element = ElementId::None;
    Role role = Role::Label;
    Appearance before;
    Appearance after;
};

enum class ChangeCause {
    /// It came right after a step's input, so a replay's settling takes it in.
    Input,
    /// The app has done it later, with nothing else going on.
    Time,
    /// It came later, while the person was moving the pointer, scrolling or looking through a menu.
    TimeOrPerson,
    /// Something that a replay does not repeat has caused it, such as the pointer's passing.
    Person,
};

struct FoundWait {
    ElementId element = ElementId::None;
    /// It has no target yet.
    steps::Wait wait;
    /// From the last input to the change.
    Milliseconds took{};
    /// Input has begun what the change has ended, as with "thinking" and "moved".
    bool wasBegunByInput = false;
};

/// Tells from the changes on screen which of them a person may have waited for. It is pure, like the reducer.
class WaitFinder {
public:
    /// A step's input has come. What has changed until now is not waited for after it.
    void noteInput(Milliseconds time);
    /// The changes that one look has found.
    void noteChanges(std::span<const SeenChange> changes, ChangeCause cause, Milliseconds time);
    /// Whether the app is at work on other threads.
    void noteWork(bool isBusy, Milliseconds time);
    /// Gives each only once. The one that ended last comes first.
    std::vector<FoundWait> takeWaits(Milliseconds time);

    /// Whether it keeps changing with no input, as a ticker does.
    bool changesByItself(ElementId element, Milliseconds time) const;
    /// Whether the wait was for the first text of an empty element, whose numbers have since gone on
    /// changing.
    bool wasFirstTick(ElementId element, const steps::Wait& wait) const;
    /// The elements that input has changed lately, and whose next change the pointer might cause.
    std::vector<ElementId> begunByInput() const;
    void forget(ElementId element) { histories_.erase(element); }

private:
    struct History {
        Role role = Role::Label;
        Appearance beforeInput;
        /// How it has looked since the input, leaving out how it looks now.
        std::vector<Appearance> passing;
        Appearance now;
        /// The number of the input that has changed it, while that may still be at work.
        std::optional<int> begunBy;
        /// Its last changes that no input has caused, and the number of the input before each.
        std::vector<std::pair<Milliseconds, int>> ownChanges;
    };

    struct Work {
        Milliseconds since{};
        bool isBegunByInput = false;
    };

    void noteOwnChange(History& history, const SeenChange& change, ChangeCause cause,
                       Milliseconds time) const;
    static std::optional<steps::Wait> waitFor(const History& history);

    std::map<ElementId, History> histories_;
    /// What goes on now on other threads.
    std::optional<Work> work_;
    /// When work that input has begun was last seen going on, until its end has been waited for.
    std::optional<Milliseconds> workSeenAt_;
    int inputs_ = 0;
    Milliseconds lastInput_{};
};

} // namespace reprise::capture
