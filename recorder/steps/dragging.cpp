#include "recorder/steps/dragging.h"

#include "recorder/platform/drag.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/screen_state.h"

#include <QFileInfo>

namespace reprise::probe {
namespace {

/// Just inside the row's edge, where a view puts what is dropped between two rows.
std::optional<QPoint> pointOfSide(const Element& row, std::optional<steps::DropSide> side) {
    const QRect box = row.bounds();
    if (!side || box.isEmpty())
        return std::nullopt;
    return QPoint(std::min(box.width() / 2, 40), side == steps::DropSide::Before ? 1 : box.height() - 2);
}

WindowPoint dropPoint(const Element& goal, std::optional<QPoint> point, std::optional<steps::DropSide> side) {
    // This fails until the goal has been scrolled into view, and only then are its bounds known.
    const WindowPoint spot = goal.clickablePoint(point);
    return point || !side ? spot : goal.clickablePoint(pointOfSide(goal, side));
}

} // namespace

Task<> dragElement(const Attempt& attempt, const steps::Drag& step) {
    Job& job = attempt.job;
    const ElementPtr goal = step.to ? attempt.locateDestination(*step.to) : nullptr;
    const std::optional<QPoint> goalPoint = step.to ? pointOf(*step.to) : std::nullopt;
    const ElementPtr element = attempt.locateTarget(step.target);
    const std::function<WindowPoint()> from = [&] { return element->dragStartPoint(pointOf(step.target)); };
    const WindowPoint start = from();
    const Offset by = step.by.value_or(Offset());
    const std::function<WindowPoint()> to = [&] {
        return goal ? dropPoint(*goal, goalPoint, step.side)
                    : WindowPoint{start.window, start.position + QPoint(by.x, by.y)};
    };
    const QString receiver = goal ? goal->describe() : "the app";
    const Click click = clickWith(step.button, step.modifiers);

    co_await job.prepare([&] { element->activateWindow(); });
    const ScreenState before;
    const QRect place = element->bounds();
    const bool mayChangeNothing = !goal || goal->isDropZone() || goal->owner() || goalPoint;
    const input::DragOutcome outcome = co_await input::drag(job, from, to, click);
    if (outcome == input::DragOutcome::Refused)
        throw notActionable(receiver + " did not take the drop");
    if (outcome == input::DragOutcome::Accepted || mayChangeNothing)
        co_return;

    // With no QDrag, only the screen tells whether anything came of it.
    co_await job.idle();
    co_await job.until([&] {
        if (element->alive() && element->bounds() == place && ScreenState().changesSince(before).empty())
            throw notActionable(
                receiver +
                " did not take the drop: nothing moved or changed. If nothing should, drag 'by' a distance");
    });
}

Task<> dropFilesOn(const Attempt& attempt, const steps::Drop& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const QStringList paths = toQt(textsOf(step.path));
    for (const auto& path : paths)
        if (!QFileInfo::exists(path))
            throw notFound(quote(path, 400) + " does not exist");
    const QString receiver = element->describe();
    const std::function<WindowPoint()> at = [&] { return element->clickablePoint(pointOf(step.target)); };
    if (!co_await input::dropFiles(attempt.job, at, paths))
        throw notActionable(receiver + " did not take the drop");
}

} // namespace reprise::probe
