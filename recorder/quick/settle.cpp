#include "recorder/quick/meta.h"
#include "recorder/quick/placement.h"
#include "recorder/quick/toolkit.h"

namespace reprise::probe::quick {
namespace {

bool endsSoon(const QObject* animation) {
    const auto isLongOrEndless = [](const QObject* part) {
        return valueOf(part, "loops").toInt() < 0 ||
               std::chrono::milliseconds(valueOf(part, "duration").toInt()) > screen::longestMotion;
    };
    return !isLongOrEndless(animation) &&
           std::ranges::none_of(animation->findChildren<QObject*>(), isLongOrEndless);
}

void addRunning(QObject* object, QList<QObject*>& running) {
    const bool animates = isA(object, "QQuickAbstractAnimation") || isA(object, "QQuickTransition");
    if (animates && flagOf(object, "running") && endsSoon(object))
        running << object;
    // A ripple or a fading scroll bar changes nothing that a step could meet.
    for (QObject* child : animates ? QObjectList() : object->children())
        if (!child->isQuickItemType() && !child->isWindowType() && !isA(child, "QQuickPopup"))
            addRunning(child, running);
}

void addMoving(QQuickItem* item, QList<QObject*>& moving) {
    if (!item->isVisible() || isDecoration(item) || isA(item, "QQuickBusyIndicator") ||
        isA(item, "QQuickProgressBar") || isA(popupOf(item), "QQuickToolTip"))
        return;
    if (isMoving(item))
        moving << item;
    addRunning(item, moving);
    for (QQuickItem* child : isA(item, "QQuickAbstractButton") ? Items() : item->childItems())
        addMoving(child, moving);
}

} // namespace

QList<QObject*> QuickToolkit::animations() const {
    QList<QObject*> moving;
    for (QQuickWindow* window : shown()) {
        addRunning(window, moving);
        addMoving(window->contentItem(), moving);
    }
    return moving;
}

void QuickToolkit::beginDriving() {
    framesAsked_ = false;
    alreadyMoving_.clear();
    for (QObject* object : animations())
        if (!object->isQuickItemType())
            alreadyMoving_ << object;
}

bool QuickToolkit::isAnimating(bool /*afterKeys*/) {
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
    if (std::ranges::any_of(scenes_, isAwaited) && !frameDeadline_.hasExpired())
        return true;
    return std::ranges::any_of(animations(),
                               [&](QObject* object) { return !alreadyMoving_.contains(object); });
}

} // namespace reprise::probe::quick
