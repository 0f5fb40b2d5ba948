#include "recorder/platform/qt_versions.h"
#include "recorder/quick/meta.h"
#include "recorder/quick/placement.h"
#include "recorder/quick/toolkit.h"

namespace reprise::probe::quick {
namespace {

/// QML does not tell how far an animation has got, nor how long a group of them takes.
std::chrono::milliseconds longestPartOf(const QObject* animation) {
    if (valueOf(animation, "loops").toInt() < 0)
        return std::chrono::milliseconds::max();
    std::chrono::milliseconds longest(valueOf(animation, "duration").toInt());
    for (const QObject* part : animation->children())
        longest = std::max(longest, longestPartOf(part));
    return longest;
}

void addRunning(QObject* object, std::vector<Animation>& running) {
    const bool animates = isA(object, "QQuickAbstractAnimation") || isA(object, "QQuickTransition");
    if (animates && flagOf(object, "running"))
        running.push_back({object, longestPartOf(object)});
    // A ripple or a fading scroll bar changes nothing that a step could meet.
    for (QObject* child : animates ? QObjectList() : object->children())
        if (!isQuickItem(child) && !child->isWindowType() && !isA(child, "QQuickPopup"))
            addRunning(child, running);
}

void addMoving(QQuickItem* item, Revisions& revisions, std::vector<Animation>& moving) {
    Revisions::Facts* facts = item->isVisible() ? revisions.factsOf(item) : nullptr;
    if (!item->isVisible() || (facts && facts->isStill) || isDecoration(item) ||
        isA(item, "QQuickBusyIndicator") || isA(item, "QQuickProgressBar") ||
        isA(popupOf(item), "QQuickToolTip"))
        return;
    const std::size_t before = moving.size();
    if (isMoving(item))
        moving.push_back({.object = item, .isTransition = true});
    addRunning(item, moving);
    for (QQuickItem* child : isA(item, "QQuickAbstractButton") ? Items() : item->childItems())
        addMoving(child, revisions, moving);
    // The overlay gets no signal as a popup in it starts to move.
    if (facts)
        facts->isStill = moving.size() == before && !isA(item, "QQuickOverlay");
}

bool hasScrollingView(const QQuickItem* item) {
    if (!item->isVisible())
        return false;
    return ((isA(item, "QQuickFlickable") || isA(item, "QQuickPathView")) && flagOf(item, "moving")) ||
           std::ranges::any_of(item->childItems(), hasScrollingView);
}

} // namespace

std::vector<Animation> QuickToolkit::runningAnimations() {
    revisions_.catchUp();
    std::vector<Animation> moving;
    for (QQuickWindow* window : shown()) {
        addRunning(window, moving);
        addMoving(window->contentItem(), revisions_, moving);
    }
    return moving;
}

bool QuickToolkit::isScrolling() {
    return std::ranges::any_of(
        shown(), [](const QQuickWindow* window) { return hasScrollingView(window->contentItem()); });
}

void QuickToolkit::beginDriving() {
    framesAsked_ = false;
}

bool QuickToolkit::isUpdating(bool /*afterKeys*/) {
    // Layouts and views place their items only as a frame is made. A window that is not on screen makes none.
    const QList<QQuickWindow*> windows = shown();
    if (!std::exchange(framesAsked_, true)) {
        frameDeadline_.setRemainingTime(1000);
        for (auto& scene : scenes_) {
            scene.awaitsFrame =
                windows.contains(scene.window) && scene.window->windowState() != Qt::WindowMinimized;
            if (scene.awaitsFrame)
                scene.window->update();
        }
    }
    const auto isAwaited = [&](const Scene& scene) {
        return scene.awaitsFrame && windows.contains(scene.window);
    };
    return std::ranges::any_of(scenes_, isAwaited) && !frameDeadline_.hasExpired();
}

} // namespace reprise::probe::quick
