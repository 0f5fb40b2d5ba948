#include "recorder/steps/touching.h"

#include "recorder/platform/touch.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/toolkit.h"

#include <QGuiApplication>
#include <QLineF>
#include <QStyleHints>

#include <cmath>
#include <numbers>

namespace reprise::probe {
namespace {

constexpr std::chrono::milliseconds touchFrame{16};

/// Where the fingers are in the window, some time after the last pose.
struct Pose {
    std::vector<QPointF> fingers;
    std::chrono::milliseconds after{};
};

/// All that the fingers do. They go down at the first pose, and lift at the last.
struct Stroke {
    QPointer<QWindow> window;
    std::vector<Pose> poses;
    std::chrono::milliseconds restAtStart{};
    std::chrono::milliseconds restAtEnd{};
    bool byMouse = false;
};

/// The part of the element that is in its window, in that window's coordinates.
QRect areaIn(const QWindow& window, const Element& element) {
    return element.bounds().translated(-window.mapToGlobal(QPoint())) & QRect(QPoint(), window.size());
}

QPoint unitOf(steps::SwipeDirection direction) {
    // In the order of SwipeDirection.
    constexpr std::array units{QPoint(-1, 0), QPoint(1, 0), QPoint(0, -1), QPoint(0, 1)};
    return units.at(static_cast<std::size_t>(direction));
}

int extentAlong(QPoint unit, const QRect& area) {
    return unit.x() != 0 ? area.width() : area.height();
}

/// Near the side that the swipe comes from. In a window it is at the very edge, where a drawer waits.
WindowPoint startOfSwipe(const Element& element, const WindowPoint& middle, QPoint unit) {
    const QRect area = areaIn(*middle.window, element);
    const int extent = extentAlong(unit, area);
    if (element.role() == Role::Window)
        return {middle.window, area.center() - unit * (extent / 2 - 2)};
    const int fromCenter = QPoint::dotProduct(middle.position - area.center(), unit);
    const QPoint start = middle.position - unit * (fromCenter + extent * 35 / 100);
    try {
        return element.clickablePoint(middle.window->mapToGlobal(start) - element.bounds().topLeft());
    } catch (const Failure&) {
        // Something lies over it there.
        return middle;
    }
}

/// One finger along a path at an even speed, in enough moves for Qt to measure that speed.
std::vector<Pose> posesAlong(const std::vector<QPoint>& path, int speed) {
    constexpr double fewestMoves = 10;
    constexpr double mostMoves = 30;
    const double pixelsInMillisecond = speed / 1000.0;
    double length = 0;
    for (std::size_t next = 1; next < path.size(); ++next)
        length += QLineF(path[next - 1], path[next]).length();
    const double stride = std::max(
        {std::clamp(pixelsInMillisecond * touchFrame.count(), length / mostMoves, length / fewestMoves),
         pixelsInMillisecond, 1.0});
    std::vector<Pose> poses{{{path.front()}}};
    for (std::size_t next = 1; next < path.size(); ++next) {
        const QLineF leg(path[next - 1], path[next]);
        const int moves = static_cast<int>(std::ceil(leg.length() / stride));
        for (int move = 1; move <= moves; ++move)
            poses.push_back({{leg.pointAt(static_cast<double>(move) / moves)},
                             std::chrono::milliseconds(
                                 std::max(1L, std::lround(leg.length() / moves / pixelsInMillisecond)))});
    }
    return poses;
}

/// They lie in a row, across the way that they go.
void addFingers(std::vector<Pose>& poses, int count, QPoint way) {
    constexpr double spacing = 20;
    const QPointF across = std::abs(way.x()) > std::abs(way.y()) ? QPointF(0, spacing) : QPointF(spacing, 0);
    for (Pose& pose : poses)
        for (int finger = 1; finger < count; ++finger) {
            const int place = finger % 2 == 1 ? (finger + 1) / 2 : -finger / 2;
            pose.fingers.push_back(pose.fingers.front() + across * place);
        }
}

Stroke strokeOf(const Element& element, const steps::Swipe& step) {
    // A drawer or a SwipeDelegate takes an average of more than 300 pixels a second for a flick.
    constexpr int slowSpeed = 200;
    // Qt takes a finger for stopped after 100 ms.
    constexpr std::chrono::milliseconds stop{150};
    constexpr int shortestSwipe = 120;

    WindowPoint start = clickablePlace(element, step.target);
    QPoint way = step.by ? QPoint(step.by->x, step.by->y) : QPoint();
    if (step.direction) {
        const QPoint unit = unitOf(*step.direction);
        way = unit * std::max(shortestSwipe, extentAlong(unit, areaIn(*start.window, element)) * 7 / 10);
        if (!step.target.namesPlace())
            start = startOfSwipe(element, start, unit);
    }
    std::vector<QPoint> path{start.position};
    for (const Offset offset : step.via)
        path.push_back(start.position + QPoint(offset.x, offset.y));
    path.push_back(start.position + way);

    const int speed = step.speed.value_or(steps::Swipe::usualSpeed);
    Stroke stroke{.window = start.window,
                  .poses = posesAlong(path, speed == 0 ? slowSpeed : speed),
                  .restAtStart = step.hold.value_or(std::chrono::milliseconds(0)),
                  .restAtEnd = speed == 0 ? stop : std::chrono::milliseconds(0),
                  .byMouse = step.mouse};
    addFingers(stroke.poses, step.fingers.value_or(1), way);
    return stroke;
}

Stroke strokeOf(const Element& element, const steps::Pinch& step) {
    constexpr int closestFingers = 4;
    constexpr int mostDegreesInMove = 15;
    constexpr int fewestMoves = 10;

    const WindowPoint middle = clickablePlace(element, step.target);
    const QRect area = areaIn(*middle.window, element);
    const QPoint center = middle.position;
    const int roomAcross = std::min(center.x() - area.left(), area.right() - center.x());
    const int roomDown = std::min(center.y() - area.top(), area.bottom() - center.y());
    const double widest = 0.8 * std::max(roomAcross, roomDown);
    // Qt measures a pinch from the move that passes the drag threshold. So the fingers first make such a
    // move, and the app's scale comes out as the step's.
    const int lead = QGuiApplication::styleHints()->startDragDistance() + 2;
    const bool spreads = step.scale >= 1;
    const double smallest = closestFingers + (spreads ? lead : 0);
    const double radius = std::max(smallest, spreads ? widest / step.scale : widest - lead);

    const int degrees = step.degrees.value_or(0);
    const Offset by = step.by.value_or(Offset());
    const auto poseAt = [&](double progress, double distance) {
        const double angle =
            ((roomAcross >= roomDown ? 0 : 90) + degrees * progress) * std::numbers::pi / 180;
        const QPointF between = center + QPointF(by.x, by.y) * progress;
        const QPointF arm = QPointF(std::cos(angle), std::sin(angle)) * distance;
        return Pose{{between - arm, between + arm}, touchFrame};
    };
    Stroke stroke{.window = middle.window, .poses = {poseAt(0, spreads ? radius - lead : radius + lead)}};
    const int moves = std::max(fewestMoves, std::abs(degrees) / mostDegreesInMove);
    for (int move = 0; move <= moves; ++move) {
        const double progress = static_cast<double>(move) / moves;
        stroke.poses.push_back(poseAt(progress, radius * std::pow(step.scale, progress)));
    }
    return stroke;
}

std::function<void()> inputFor(const Stroke& stroke, const Pose& pose, Qt::TouchPointState state,
                               std::chrono::milliseconds after) {
    return [window = stroke.window, byMouse = stroke.byMouse, fingers = pose.fingers, state, after] {
        const WindowPoint spot{window, fingers.front().toPoint()};
        if (!byMouse) {
            input::touch(window, fingers, state, after);
        } else if (state == Qt::TouchPointMoved) {
            input::dragTo(spot, {}, after);
        } else {
            input::advanceClock(after);
            input::mouse(
                spot, state == Qt::TouchPointPressed ? QEvent::MouseButtonPress : QEvent::MouseButtonRelease,
                {});
        }
    };
}

Task<> letTimePass(Job& job, std::chrono::milliseconds time) {
    const QDeadlineTimer end(time.count(), Qt::PreciseTimer);
    while (!end.hasExpired())
        co_await job.pause(std::chrono::milliseconds(end.remainingTime()));
}

/// Qt Quick joins the moves that come within one frame, so the load would decide which of them the app sees.
Task<> awaitMoveIsSeen(Job& job) {
    co_await job.idle();
    const auto isUpdating = [](Toolkit* toolkit) { return toolkit->isUpdating(false); };
    while (std::ranges::any_of(context().toolkits().all(), isUpdating))
        co_await job.pause(std::chrono::milliseconds(2));
}

/// A flick may outlast what counts as a transition.
Task<> awaitEndOfScrolling(Job& job) {
    job.startPhase(job.request().timeout);
    co_await job.idle();
    while (std::ranges::any_of(context().toolkits().all(), &Toolkit::isScrolling) && !job.expired())
        co_await job.pause();
}

/// The events' timestamps are the stroke's own. The real time follows them only as far as the app keeps up.
Task<> makeStroke(Job& job, const Stroke& stroke) {
    const ScrollerClock clock;
    const Pose* pose = &stroke.poses.front();
    const WindowPoint start{stroke.window, pose->fingers.front().toPoint()};
    co_await input::separateGesture(job, start);
    const std::function<void()> arrive = [start] { input::mouse(start, QEvent::MouseMove, {}); };
    if (stroke.byMouse)
        co_await job.prepare(arrive);
    co_await job.deliver(inputFor(stroke, *pose, Qt::TouchPointPressed, {}));
    std::optional<Failure> failure;
    try {
        job.startPhase(stroke.restAtStart + job.request().timeout);
        co_await letTimePass(job, stroke.restAtStart);
        input::advanceClock(stroke.restAtStart);
        while (pose != &stroke.poses.back()) {
            ++pose;
            const QDeadlineTimer due(std::min(pose->after, touchFrame).count(), Qt::PreciseTimer);
            co_await job.finish(inputFor(stroke, *pose, Qt::TouchPointMoved, pose->after));
            co_await awaitMoveIsSeen(job);
            co_await letTimePass(job, std::chrono::milliseconds(due.remainingTime()));
        }
        co_await letTimePass(job, stroke.restAtEnd);
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    co_await job.finish(inputFor(stroke, *pose, Qt::TouchPointReleased, stroke.restAtEnd));
    if (failure)
        throw Failure(*failure);
}

Task<> strokeElement(Job& job, const Element& element, const Stroke& stroke) {
    co_await job.prepare([&] { element.activateWindow(); });
    co_await makeStroke(job, stroke);
    co_await awaitEndOfScrolling(job);
}

} // namespace

Task<> swipeElement(const Attempt& attempt, const steps::Swipe& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const Stroke stroke = strokeOf(*element, step);
    co_await strokeElement(attempt.job, *element, stroke);
}

Task<> pinchElement(const Attempt& attempt, const steps::Pinch& step) {
    const ElementPtr element = attempt.locateTarget(step.target);
    const Stroke stroke = strokeOf(*element, step);
    co_await strokeElement(attempt.job, *element, stroke);
}

} // namespace reprise::probe
