#pragma once

#include "recorder/ui/element_cache.h"
#include "recorder/ui/refs.h"

namespace reprise::probe {

/// What was on screen at one moment, to tell later what a step changed.
class ScreenState {
public:
    struct Change {
        /// '+', '-' or '~'.
        char kind;
        ElementPtr element;
        QString line;
    };

    /// Looks at the screen now.
    ScreenState();
    /// As before the app had a window.
    static ScreenState ofNothing() { return ScreenState(std::vector<CachedElement::Ptr>()); }

    /// Skips what an earlier call has visited and has not changed since, unless it is to go over all `again`.
    void eachNew(bool again, const std::function<void(const ElementPtr&, const QString& line)>& visit) const;
    bool has(const Element& element) const;
    const std::vector<CachedElement::Ptr>& windows() const { return windows_; }
    /// What appeared inside something new, or went with its container, is left out.
    std::vector<Change> changesSince(const ScreenState& before) const;

private:
    explicit ScreenState(std::vector<CachedElement::Ptr> windows) : windows_(std::move(windows)) {}

    std::vector<CachedElement::Ptr> windows_;
};

/// A few lines for a step's result, with refs unless that is null.
QStringList summarise(const std::vector<ScreenState::Change>& changes, Refs* refs);

} // namespace reprise::probe
