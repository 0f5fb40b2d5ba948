#include "recorder/steps/dragging.h"

#include "recorder/platform/drag.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/keyboard.h"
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

WindowPoint dropPoint(const Element& goal, const Target& place, std::optional<steps::DropSide> side) {
    // This fails until the goal has been scrolled into view, and only then are its bounds known.
    const WindowPoint spot = clickablePlace(goal, place);
    return place.namesPlace() || !side ? spot : goal.clickablePoint(pointOfSide(goal, side));
}

Task<> dragAndNote(Job& job, const std::function<WindowPoint()>& from, const std::function<WindowPoint()>& to,
                   Click click, const input::DragPath* path, input::DragOutcome* outcome) {
    *outcome = co_await input::drag(job, from, to, click, path);
}

} // namespace

Task<> dragElement(const Attempt& attempt, const steps::Drag& step) {
    Job& job = attempt.job;
    const ElementPtr goal = step.to ? attempt.locateDestination(*step.to) : nullptr;
    const Target goalPlace = step.to.value_or(Target());
    const ElementPtr element = attempt.locateTarget(step.target);
    const std::function<WindowPoint()> from = [&] {
        return step.target.namesPlace() ? clickablePlace(*element, step.target) : element->dragStartPoint();
    };
    const WindowPoint start = from();
    const Offset by = step.by.value_or(Offset());
    const std::function<WindowPoint()> to = [&] {
        return goal ? dropPoint(*goal, goalPlace, step.side)
                    : WindowPoint{start.window, start.position + QPoint(by.x, by.y)};
    };
    const QString receiver = goal ? goal->describe() : "the app";
    const Click click = clickWith(step.button, step.modifiers);

    co_await job.prepare([&] { element->activateWindow(); });
    const ScreenState before;
    const QRect place = element->bounds();
    const bool mayChangeNothing = !goal || goal->isDropZone() || goal->owner() || goalPlace.namesPlace();
    input::DragPath path{.hold = step.hold.value_or(std::chrono::milliseconds(0))};
    for (const Offset offset : step.via)
        path.via.emplace_back(offset.x, offset.y);
    input::DragOutcome outcome = input::DragOutcome::NoQDrag;
    const std::function<Task<>()> drag =
        std::bind_front(dragAndNote, std::ref(job), from, to, click, &path, &outcome);
    co_await whileHolding(job, *element, step.modifiers, drag);
    // A path tells only how the pointer went, and not that anything was dropped.
    if (outcome == input::DragOutcome::Refused && step.via.empty())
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
    const std::function<WindowPoint()> at = [&] { return clickablePlace(*element, step.target); };
    if (!co_await input::dropFiles(attempt.job, at, paths))
        throw notActionable(receiver + " did not take the drop");
}

} // namespace reprise::probe
