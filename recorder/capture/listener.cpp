#include "recorder/capture/listener.h"

#include "recorder/capture/offers.h"
#include "recorder/capture/subject.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/window_system.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPalette>
#include <QScreen>

namespace reprise::probe {
namespace {

bool isMouse(const QEvent* event) {
    return event->type() >= QEvent::MouseButtonPress && event->type() <= QEvent::MouseMove;
}

QPoint globalOf(const QEvent* event) {
    return static_cast<const QMouseEvent*>(event)->globalPosition().toPoint();
}

/// The popup that has grabbed the pointer, if one has.
const QWindow* grabber() {
    const ElementPtr front = screen::frontWindow();
    const QWindow* handle = front && screen::isPopup(*front) ? screen::handleOf(*front) : nullptr;
    return handle && handle->type() == Qt::Popup ? handle : nullptr;
}

} // namespace

Listener::Listener(Notebook::Tell tell) : tell_(tell), notebook_(std::move(tell)) {
    reporting_.setSingleShot(true);
    connect(&reporting_, &QTimer::timeout, this, [this] { reportWindow(); });
    reporting_.start(0);
}

void Listener::configure(const json::object& settings) {
    const bool recording = flagAt(settings, "record");
    const bool picking = flagAt(settings, "pick");
    if (recording_ && (!recording || (picking && !picking_)))
        flush(false);
    if (recording && !recording_)
        notebook_.open();
    recording_ = recording;
    picking_ = picking;
    hovered_.reset();
    palette_ = screen::fromDevice(arrayAt(settings, "palette"));
    if (const ElementPtr front = flagAt(settings, "focus") ? screen::frontWindow() : nullptr)
        screen::handleOf(*front)->requestActivate();
}

void Listener::flush(bool withMenus) {
    try {
        if (!recording_)
            return;
        for (const auto& entry : captures_)
            entry.second->flush(withMenus);
        notebook_.flush();
    } catch (const Failure&) {
        // What the gesture was about has gone.
    }
}

bool Listener::intercept(QObject* receiver, QEvent* event, bool real) {
    switch (event->type()) {
    case QEvent::Move:
    case QEvent::Resize:
    case QEvent::Show:
    case QEvent::Hide:
    case QEvent::WindowActivate:
    case QEvent::FocusIn:
    case QEvent::ApplicationPaletteChange:
        if ((receiver->isWindowType() || receiver == qGuiApp) && !reporting_.isActive())
            reporting_.start(15);
        break;
    default:
        break;
    }
    try {
        if (real && (takeForPalette(event) || takeForPicking(receiver, event)))
            return true;
        if (recording_)
            record(receiver, event, real);
    } catch (const Failure&) {
        // The element went away under the input, which then had nothing to act on.
    }
    return false;
}

void Listener::record(QObject* receiver, QEvent* event, bool real) {
    if (event->type() == QEvent::Drop && receiver->isWindowType() && !WindowSystem::instance()->isDriving() &&
        static_cast<QWindow*>(receiver)->handle())
        return gestures_.dropped(static_cast<QWindow*>(receiver), *static_cast<QDropEvent*>(event));
    for (Toolkit* toolkit : Toolkits::all()) {
        auto& capture = captures_[toolkit];
        if (!capture)
            capture = toolkit->capture(notebook_, gestures_);
        capture->observe(receiver, event, real);
    }
}

bool Listener::takeForPalette(const QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<const QKeyEvent*>(event);
        const bool chord = key->modifiers() == (Qt::ControlModifier | Qt::AltModifier | Qt::ShiftModifier);
        if (!chord || key->key() > Qt::Key_Z || !QByteArray("RCSDP").contains(static_cast<char>(key->key())))
            return false;
        tell_({{"key", key->key()}});
        return true;
    }
    if (!isMouse(event))
        return false;
    // An open popup has grabbed the pointer, so the palette gets no click unless it is passed on.
    const QPoint global = globalOf(event);
    const QWindow* popup = palette_.contains(global) ? grabber() : nullptr;
    if (!forwarding_ && (!popup || popup->geometry().contains(global)))
        return false;
    const auto* mouse = static_cast<const QMouseEvent*>(event);
    forwarding_ = mouse->buttons() != Qt::NoButton;
    tell_({{"pointer", json::object{{"type", static_cast<int>(event->type())},
                                    {"at", screen::toDevice({global, QSize()})},
                                    {"button", static_cast<int>(mouse->button())},
                                    {"buttons", mouse->buttons().toInt()},
                                    {"modifiers", mouse->modifiers().toInt()}}}});
    return true;
}

bool Listener::takeForPicking(QObject* receiver, const QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease || event->type() == QEvent::MouseButtonDblClick)
        return event->type() == QEvent::MouseButtonRelease ? std::exchange(swallowsRelease_, false)
                                                           : swallowsRelease_;
    if (!picking_)
        return false;
    if (event->type() == QEvent::KeyPress && static_cast<const QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        tell_({{"picked", nullptr}});
        return true;
    }
    auto* window = isMouse(event) ? qobject_cast<QWindow*>(receiver) : nullptr;
    if (!window)
        return false;
    const bool pressed = event->type() == QEvent::MouseButtonPress;
    swallowsRelease_ = swallowsRelease_ || pressed;
    ElementPtr element = screen::elementAt(
        window, window->mapToGlobal(static_cast<const QMouseEvent*>(event)->position().toPoint()));
    if (!element)
        return true;
    if (const ElementPtr value = element->captioned(); value && !value->nameIsGuessed())
        element = value;
    if (!pressed && hovered_ && hovered_->alive() && hovered_->identity() == element->identity())
        return true;
    hovered_ = element;
    json::object seen{{"bounds", screen::toDevice(element->bounds() & window->screen()->virtualGeometry())},
                      {"what", element->describe().toStdString()}};
    if (pressed) {
        seen["target"] = durableTarget(element, Naming::ToAct);
        seen["checks"] = checksFor(element);
    }
    tell_({{pressed ? "picked" : "hover", std::move(seen)}});
    return true;
}

void Listener::reportWindow() {
    const ElementPtr main = screen::mainWindow();
    for (const auto& window : screen::windows()) {
        const QWindow* handle = screen::handleOf(*window);
        if (!main || !handle || handle->type() == Qt::Popup || handle->type() == Qt::Tool || handle->parent())
            continue;
        // A question from a dialog must not send the palette behind that dialog.
        const QWindow* owner = screen::handleOf(*main);
        QRect frame = handle->frameGeometry();
        for (const QWindow* under = handle->transientParent(); under && under != owner;
             under = under->transientParent())
            if (under->isVisible())
                frame |= under->frameGeometry();
        const json::object report{
            {"frame", screen::toDevice(frame)},
            {"owner", static_cast<std::uint64_t>(owner && owner->handle() ? owner->winId() : 0)},
            {"dark", QGuiApplication::palette().window().color().lightness() < 128}};
        if (std::exchange(lastWindow_, report) != report)
            tell_({{"window", report}});
        return;
    }
}

} // namespace reprise::probe
