#pragma once

#include "recorder/ui/screen_state.h"

#include <QDeadlineTimer>

#include <deque>

namespace reprise::probe {

/// Keeps the names of what has left the screen, since nobody can point at that. Each target is made while its
/// element is still shown, so a check that it has gone would have failed then.
class Departures {
public:
    void note(const ScreenState& screen);
    /// The latest first. An element may since have come back, or have left a namesake behind.
    const std::deque<Target>& targets() const { return gone_; }

private:
    struct Shown {
        /// An identity holds only while its element is kept.
        ElementPtr element;
        QString line;
        std::optional<Target> target;
        /// The nearest thing around it that has a target, or else its window.
        std::optional<Identity> holder;
        std::size_t order = 0;
    };
    using ShownElements = std::map<Identity, Shown>;

    void collect(const CachedElement& seen, std::optional<Identity> holder, ShownElements& now);
    void addGone(const ShownElements& now);

    QDeadlineTimer namesRowsUntil_;
    ShownElements shown_;
    std::deque<Target> gone_;
};

} // namespace reprise::probe
