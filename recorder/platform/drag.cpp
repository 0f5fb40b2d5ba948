#include "recorder/platform/drag.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"

#include <QDeadlineTimer>
#include <QDrag>
#include <QDropEvent>
#include <QEventLoop>
#include <QGuiApplication>
#include <QMimeData>
#include <QStyleHints>
#include <QUrl>

namespace reprise::probe {

/// A drag that a step makes: what it carries, and how the app has answered so far.
struct DrivenDrag {
    QPointer<QDrag> drag;
    QPointer<QMimeData> data;
    QPointer<QObject> source;
    QPointer<QObject> receiver;
    Qt::DropActions allowed = Qt::CopyAction;
    Qt::KeyboardModifiers modifiers;
    QEventLoop* loop = nullptr;
    bool accepted = false;
    Qt::DropAction outcome = Qt::IgnoreAction;
};

} // namespace reprise::probe

namespace reprise::probe::input {
namespace {

/// The redirected functions outlive the probe, so this must work without a context.
std::shared_ptr<DrivenDrag> drivenDrag() noexcept {
    const Context* alive = Context::current();
    return alive ? alive->input().drag.lock() : nullptr;
}

/// Stands in for QDrag::exec. It is outside the barrier, because only the app's own handlers can throw in it.
Qt::DropAction execWithDefault(QDrag* drag, Qt::DropActions allowed, Qt::DropAction usual) {
    const std::shared_ptr<DrivenDrag> driven = drivenDrag();
    if (!driven || driven->data || !drag->mimeData())
        return drag->exec(allowed, usual);
    driven->drag = drag;
    driven->data = drag->mimeData();
    driven->source = drag->source();
    driven->allowed = allowed;
    // Qt asks the running drag for the default action. There is none, and Shift is the other way to say Move.
    if (!driven->modifiers && allowed.testFlag(Qt::MoveAction) && allowed != Qt::MoveAction &&
        (usual == Qt::MoveAction || usual == Qt::IgnoreAction))
        driven->modifiers = Qt::ShiftModifier;
    QEventLoop loop;
    driven->loop = &loop;
    loop.exec();
    driven->loop = nullptr;
    if (driven->drag)
        drag->deleteLater();
    return driven->outcome;
}

Qt::DropAction exec(QDrag* drag, Qt::DropActions allowed) {
    return execWithDefault(drag, allowed, Qt::IgnoreAction);
}

QObject* sourceOf(const QDropEvent* event) noexcept {
    const auto driven = drivenDrag();
    return driven && driven->loop ? driven->source.data() : event->source();
}

QObject* targetOf(const QDrag* drag) noexcept {
    const auto driven = drivenDrag();
    return driven && driven->drag == drag ? driven->receiver.data() : drag->target();
}

/// Newer Qt takes a QPointF for a drag event, and deprecates the QPoint that older Qt needs.
using DragPoint =
    std::conditional_t<std::is_constructible_v<QDragMoveEvent, QPointF, Qt::DropActions, QMimeData*,
                                               Qt::MouseButtons, Qt::KeyboardModifiers>,
                       QPointF, QPoint>;

template <class Event>
bool sendDragEvent(DrivenDrag& driven, const WindowPoint& spot) {
    if (!spot.window || !driven.data)
        return false;
    context().windowSystem().cursor().moveTo(spot.window->mapToGlobal(spot.position));
    Event event(DragPoint(spot.position), driven.allowed, driven.data, Qt::LeftButton, driven.modifiers);
    if (driven.accepted) {
        event.setDropAction(driven.outcome);
        event.setAccepted(event.type() == QEvent::DragMove);
    }
    QCoreApplication::sendEvent(spot.window, &event);
    driven.outcome = event.isAccepted() ? event.dropAction() : Qt::IgnoreAction;
    return driven.accepted = event.isAccepted();
}

Task<bool> hoverAndDrop(Job& job, std::shared_ptr<DrivenDrag> driven, WindowPoint spot) {
    const std::function<void()> hover = [driven, spot] {
        sendDragEvent<QDragEnterEvent>(*driven, spot);
        sendDragEvent<QDragMoveEvent>(*driven, spot);
    };
    const std::function<void()> drop = [driven, spot] {
        QDragLeaveEvent leave;
        if (driven->accepted)
            sendDragEvent<QDropEvent>(*driven, spot);
        else if (spot.window)
            QCoreApplication::sendEvent(spot.window, &leave);
        if (driven->loop)
            driven->loop->quit();
    };
    co_await job.finish(hover);
    co_await job.idle();
    // Many handlers never accept the drop event itself, so the answer to the move before it counts.
    const bool accepted = driven->accepted;
    co_await job.finish(drop);
    co_await job.idle();
    co_return accepted;
}

/// The pointer while its button is down. It is measured on the screen, because a window may move with it.
class DraggedPointer {
public:
    DraggedPointer(Job& job, const WindowPoint& start, Click click, std::shared_ptr<DrivenDrag> driven)
        : job_(job), window_(start.window), click_(click), driven_(std::move(driven)),
          start_(onScreen(start)), position_(start_) {}

    /// Where the spot is, as a distance from the start.
    QPoint offsetOf(const WindowPoint& spot) const {
        return spot.window ? onScreen(spot) - start_ : QPoint();
    }

    /// It does nothing once the app has begun a QDrag, which takes no more moves.
    Task<> jumpTo(QPoint offset) {
        if (driven_->loop)
            co_return;
        position_ = start_ + offset;
        const std::function<void()> move = [spot = here(), click = click_] { dragTo(spot, click); };
        co_await job_.finish(move);
        co_await job_.idle();
    }

    Task<> glideTo(QPoint offset, int moves) {
        const QPoint from = position_ - start_;
        for (int move = 1; move <= moves; ++move)
            co_await jumpTo(from + (offset - from) * move / moves);
    }

    /// In moves of about the length of a hand's.
    Task<> glideTo(QPoint offset) {
        constexpr int stride = 24;
        co_await glideTo(offset, 1 + (start_ + offset - position_).manhattanLength() / stride);
    }

    Task<> release(QPoint offset) {
        position_ = start_ + offset;
        const std::function<void()> up = [spot = here(), click = click_] {
            mouse(spot, QEvent::MouseButtonRelease, click);
        };
        co_await job_.finish(up);
    }

private:
    static QPoint onScreen(const WindowPoint& spot) {
        return spot.window ? spot.window->mapToGlobal(spot.position) : QPoint();
    }
    WindowPoint here() const { return {window_, window_ ? window_->mapFromGlobal(position_) : QPoint()}; }

    Job& job_;
    QPointer<QWindow> window_;
    Click click_;
    std::shared_ptr<DrivenDrag> driven_;
    QPoint start_;
    QPoint position_;
};

/// The first moves are small, as a hand's are, and go far enough to count as a drag.
Task<> startSlowly(DraggedPointer& pointer, QPointF way) {
    const QPointF unit = way.isNull() ? QPointF(1, 0) : way / std::max(std::abs(way.x()), std::abs(way.y()));
    const int threshold = QGuiApplication::styleHints()->startDragDistance();
    for (const int distance : {1, threshold + 1, threshold + 2})
        co_await pointer.jumpTo((unit * distance).toPoint());
}

Task<> follow(DraggedPointer& pointer, const std::vector<QPoint>& via) {
    co_await pointer.jumpTo(via.front());
    for (std::size_t next = 1; next < via.size(); ++next)
        co_await pointer.glideTo(via[next]);
}

} // namespace

void observeDrag(QObject* receiver, const QEvent* event) {
    if (const auto driven = event->type() == QEvent::Drop ? drivenDrag() : nullptr)
        driven->receiver = receiver;
}

Task<DragOutcome> drag(Job& job, const std::function<WindowPoint()>& from,
                       const std::function<WindowPoint()>& to, Click click, const DragPath* path) {
    redirectDrags({exec, execWithDefault, targetOf, sourceOf});

    // What is dragged may come to cover the goal, so that is looked for first, unless it must be scrolled to.
    const WindowPoint start = from();
    std::optional<WindowPoint> known;
    try {
        known = to();
    } catch (const Failure& failure) {
        if (!failure.remedy)
            throw;
    }
    const auto driven = std::make_shared<DrivenDrag>();
    driven->modifiers = click.modifiers;
    context().input().drag = driven;
    const auto send = [click](const WindowPoint& spot, QEvent::Type type) -> std::function<void()> {
        return [spot, click, type] { mouse(spot, type, click); };
    };
    DraggedPointer pointer(job, start, click, driven);
    QPoint end = known ? pointer.offsetOf(*known) : QPoint(0, 1);
    const bool hasVia = path && !path->via.empty();
    co_await separateGesture(job, start);
    co_await job.prepare(send(start, QEvent::MouseMove));
    co_await job.deliver(send(start, QEvent::MouseButtonPress));
    co_await job.idle();

    std::optional<Failure> failure;
    try {
        if (path && path->hold.count() > 0)
            job.startPhase(path->hold + job.request().timeout);
        const QDeadlineTimer rested(path ? path->hold.count() : 0);
        const std::function<bool()> hasRested = [&] { return rested.hasExpired(); };
        co_await holdUntil(job, hasRested);
        if (hasVia)
            co_await follow(pointer, path->via);
        else
            co_await startSlowly(pointer, end);
        if (!known) {
            co_await job.until([&] { known = to(); });
            end = pointer.offsetOf(known.value_or(WindowPoint()));
        }
    } catch (Failure& thrown) {
        failure = std::move(thrown);
        end = {};
    }
    constexpr int straightMoves = 6;
    if (hasVia)
        co_await pointer.glideTo(end);
    else
        co_await pointer.glideTo(end, straightMoves);
    // The last move is repeated, so that the pointer is at rest when it lets go.
    co_await pointer.jumpTo(end);
    DragOutcome outcome = DragOutcome::NoQDrag;
    if (driven->loop) {
        const WindowPoint goal = known.value_or(WindowPoint());
        const bool taken = co_await hoverAndDrop(job, driven, goal);
        outcome = taken ? DragOutcome::Accepted : DragOutcome::Refused;
    }
    co_await pointer.release(end);
    if (failure)
        throw Failure(*failure);
    co_return outcome;
}

Task<bool> dropFiles(Job& job, const std::function<WindowPoint()>& at, QStringList paths) {
    WindowPoint spot;
    co_await job.deliver([] {}, [&] { spot = at(); });
    QList<QUrl> urls;
    for (const auto& path : paths)
        urls << QUrl::fromLocalFile(path);
    // A drop handler may use the data while it shows a dialog, so the data lives as long as the window.
    const auto driven = std::make_shared<DrivenDrag>();
    driven->data = new QMimeData;
    driven->data->setParent(spot.window);
    driven->data->setUrls(urls);
    driven->data->setText(paths.join(u'\n'));
    co_return co_await hoverAndDrop(job, driven, spot);
}

} // namespace reprise::probe::input
