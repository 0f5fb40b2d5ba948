#pragma once

namespace reprise::probe {

/// What decides how near the front a window is. Whoever sorts windows fills in what it knows.
struct StackingFacts {
    bool isBlocked = false;
    bool isPopup = false;
    /// Of several open popups, it is the one that gets the input.
    bool isActivePopup = false;
    bool awaitsAnswer = false;
};

/// Front first.
enum class StackingLayer { ActivePopup, Popup, Question, Ordinary, Blocked };

inline StackingLayer stackingLayer(const StackingFacts& window) {
    if (window.isBlocked)
        return StackingLayer::Blocked;
    if (window.isPopup)
        return window.isActivePopup ? StackingLayer::ActivePopup : StackingLayer::Popup;
    return window.awaitsAnswer ? StackingLayer::Question : StackingLayer::Ordinary;
}

} // namespace reprise::probe
