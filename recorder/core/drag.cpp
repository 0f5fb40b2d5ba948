#include "recorder/core/drag.h"

#include "recorder/core/redirect.h"

#include <QDrag>
#include <QDropEvent>
#include <QEventLoop>
#include <QGuiApplication>
#include <QMimeData>
#include <QStyleHints>
#include <QUrl>

namespace reprise::probe::input {
namespace {

/// What is being carried to a drop.
struct Cargo {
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

/// Set while a step drags, and until the app has come back from its QDrag.
std::weak_ptr<Cargo> carried;

Qt::DropAction execWithDefault(QDrag* drag, Qt::DropActions allowed, Qt::DropAction usual) {
    const std::shared_ptr<Cargo> cargo = carried.lock();
    if (!cargo || cargo->data || !drag->mimeData())
        return drag->exec(allowed, usual);
    cargo->drag = drag;
    cargo->data = drag->mimeData();
    cargo->source = drag->source();
    cargo->allowed = allowed;
    // Qt asks the running drag for the default action. There is none, and Shift is the other way to say Move.
    if (!cargo->modifiers && allowed.testFlag(Qt::MoveAction) && allowed != Qt::MoveAction &&
        (usual == Qt::MoveAction || usual == Qt::IgnoreAction))
        cargo->modifiers = Qt::ShiftModifier;
    QEventLoop loop;
    cargo->loop = &loop;
    loop.exec();
    cargo->loop = nullptr;
    if (cargo->drag)
        drag->deleteLater();
    return cargo->outcome;
}

Qt::DropAction exec(QDrag* drag, Qt::DropActions allowed) {
    return execWithDefault(drag, allowed, Qt::IgnoreAction);
}

QObject* sourceOf(const QDropEvent* event) {
    const auto cargo = carried.lock();
    return cargo && cargo->loop ? cargo->source.data() : event->source();
}

QObject* targetOf(const QDrag* drag) {
    const auto cargo = carried.lock();
    return cargo && cargo->drag == drag ? cargo->receiver.data() : drag->target();
}

/// Newer Qt takes a QPointF for a drag event, and deprecates the QPoint that older Qt needs.
using DragPoint =
    std::conditional_t<std::is_constructible_v<QDragMoveEvent, QPointF, Qt::DropActions, QMimeData*,
                                               Qt::MouseButtons, Qt::KeyboardModifiers>,
                       QPointF, QPoint>;

template <class Event>
bool offer(Cargo& cargo, const Spot& spot) {
    if (!spot.window || !cargo.data)
        return false;
    Event event(DragPoint(spot.position), cargo.allowed, cargo.data, Qt::LeftButton, cargo.modifiers);
    if (cargo.accepted) {
        event.setDropAction(cargo.outcome);
        event.setAccepted(event.type() == QEvent::DragMove);
    }
    QCoreApplication::sendEvent(spot.window, &event);
    cargo.outcome = event.isAccepted() ? event.dropAction() : Qt::IgnoreAction;
    return cargo.accepted = event.isAccepted();
}

Task<bool> carry(Job& job, std::shared_ptr<Cargo> cargo, Spot spot) {
    const std::function<void()> hover = [cargo, spot] {
        offer<QDragEnterEvent>(*cargo, spot);
        offer<QDragMoveEvent>(*cargo, spot);
    };
    const std::function<void()> drop = [cargo, spot] {
        QDragLeaveEvent leave;
        if (cargo->accepted)
            offer<QDropEvent>(*cargo, spot);
        else if (spot.window)
            QCoreApplication::sendEvent(spot.window, &leave);
        if (cargo->loop)
            cargo->loop->quit();
    };
    co_await job.finish(hover);
    co_await job.idle();
    // Whether the drop itself is accepted says little: many handlers never say.
    const bool welcome = cargo->accepted;
    co_await job.finish(drop);
    co_await job.idle();
    co_return welcome;
}

Task<> moveTo(Job& job, Spot spot, Click click) {
    const std::function<void()> move = [spot, click] { dragTo(spot, click); };
    co_await job.finish(move);
    co_await job.idle();
}

} // namespace

void observeDrag(QObject* receiver, const QEvent* event) {
    if (const auto cargo = event->type() == QEvent::Drop ? carried.lock() : nullptr)
        cargo->receiver = receiver;
}

Task<Dragged> drag(Job& job, const std::function<Spot()>& from, const std::function<Spot()>& to,
                   Click click) {
    static const std::map<std::string_view, void*> ours{
        {"_ZN5QDrag4execE6QFlagsIN2Qt10DropActionEES2_", reinterpret_cast<void*>(&execWithDefault)},
        {"_ZN5QDrag4execE6QFlagsIN2Qt10DropActionEE", reinterpret_cast<void*>(&exec)},
        {"_ZNK5QDrag6targetEv", reinterpret_cast<void*>(&targetOf)},
        {"_ZNK10QDropEvent6sourceEv", reinterpret_cast<void*>(&sourceOf)}};
    redirect(ours);

    // What is dragged may come to cover the goal, so that is looked for first, unless it must be scrolled to.
    const Spot start = from();
    std::optional<Spot> known;
    try {
        known = to();
    } catch (const Failure& failure) {
        if (!failure.remedy)
            throw;
    }
    const auto cargo = std::make_shared<Cargo>();
    cargo->modifiers = click.modifiers;
    carried = cargo;
    const auto send = [click](const Spot& spot, QEvent::Type type) -> std::function<void()> {
        return [spot, click, type] { mouse(spot, type, click); };
    };
    const auto inStart = [&](const Spot& spot) {
        return spot.window && start.window
                   ? start.window->mapFromGlobal(spot.window->mapToGlobal(spot.position))
                   : start.position;
    };
    separateGesture();
    co_await job.prepare(send(start, QEvent::MouseMove));
    co_await job.deliver(send(start, QEvent::MouseButtonPress));
    co_await job.idle();

    // A hand sets off slowly, and far enough to count as a drag.
    const QPointF way = known ? inStart(*known) - start.position : QPoint(0, 1);
    const QPointF unit = way.isNull() ? QPointF(1, 0) : way / std::max(std::abs(way.x()), std::abs(way.y()));
    const int threshold = QGuiApplication::styleHints()->startDragDistance();
    Spot last = start;
    for (const int distance : {1, threshold + 1, threshold + 2}) {
        last.position = start.position + (unit * distance).toPoint();
        if (!cargo->loop)
            co_await moveTo(job, last, click);
    }

    std::optional<Failure> failure;
    try {
        if (!known)
            co_await job.until([&] { known = to(); });
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    const Spot goal = known.value_or(Spot());
    constexpr int moves = 6;
    const QPoint midway = last.position;
    // The last is repeated, so that the pointer is at rest when it lets go.
    for (int move = 1; move <= moves + 1 && !cargo->loop; ++move) {
        last.position = midway + (inStart(goal) - midway) * std::min(move, moves) / moves;
        co_await moveTo(job, last, click);
    }
    Dragged outcome = Dragged::Plainly;
    if (cargo->loop) {
        const bool taken = co_await carry(job, cargo, goal);
        outcome = taken ? Dragged::Taken : Dragged::Refused;
    }
    last.position = inStart(goal);
    co_await job.finish(send(last, QEvent::MouseButtonRelease));
    if (failure)
        throw Failure(*failure);
    co_return outcome;
}

Task<bool> dropFiles(Job& job, const std::function<Spot()>& at, QStringList paths) {
    Spot spot;
    co_await job.deliver([] {}, [&] { spot = at(); });
    QList<QUrl> urls;
    for (const auto& path : paths)
        urls << QUrl::fromLocalFile(path);
    // A handler may hold it through a dialog, so it lives as long as the window.
    const auto cargo = std::make_shared<Cargo>();
    cargo->data = new QMimeData;
    cargo->data->setParent(spot.window);
    cargo->data->setUrls(urls);
    cargo->data->setText(paths.join(u'\n'));
    co_return co_await carry(job, cargo, spot);
}

} // namespace reprise::probe::input
