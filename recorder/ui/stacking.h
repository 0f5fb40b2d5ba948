#pragma once

#include <Qt>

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

/// Best first. Among equals, the oldest window is the main one.
enum class MainWindowRank { ApplicationWindow, PlainWindow, Other };

/// An application window is of the class that the toolkit has for a main window.
inline MainWindowRank mainWindowRank(bool isApplicationWindow, Qt::WindowType type) {
    if (isApplicationWindow)
        return MainWindowRank::ApplicationWindow;
    return type == Qt::Window ? MainWindowRank::PlainWindow : MainWindowRank::Other;
}

} // namespace reprise::probe
