#include "recorder/capture/listener.h"

#include "recorder/capture/offers.h"
#include "recorder/capture/subject.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/screen.h"
#include "recorder/widgets/desktop.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScreen>

namespace reprise::probe {
namespace {

bool isMouse(const QEvent* event) {
    return event->type() >= QEvent::MouseButtonPress && event->type() <= QEvent::MouseMove;
}

QPoint globalOf(const QEvent* event) {
    return static_cast<const QMouseEvent*>(event)->globalPosition().toPoint();
}

/// The widget at a screen position. While a popup is open it gets all input, wherever that lands.
QWidget* widgetUnder(QPoint global, QWidget* receiver) {
    QWidget* window = receiver->geometry().contains(global) ? receiver : nullptr;
    for (const auto& other : screen::windows())
        if (!window && widgetOf(*other)->geometry().contains(global))
            window = widgetOf(*other);
    QWidget* hit = window ? window->childAt(window->mapFromGlobal(global)) : nullptr;
    return hit ? hit : window;
}

} // namespace

Listener::Listener(Notebook::Tell tell) : tell_(tell), recorder_(std::move(tell)) {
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
        recorder_.start();
    recording_ = recording;
    picking_ = picking;
    hovered_.reset();
    palette_ = screen::fromDevice(arrayAt(settings, "palette"));
    if (const ElementPtr front = flagAt(settings, "focus") ? screen::frontWindow() : nullptr)
        widgetOf(*front)->activateWindow();
}

void Listener::flush(bool withMenus) {
    try {
        if (recording_)
            recorder_.flush(withMenus);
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
    case QEvent::PaletteChange:
        if (receiver->isWidgetType() && static_cast<QWidget*>(receiver)->isWindow() && !reporting_.isActive())
            reporting_.start(15);
        break;
    default:
        break;
    }
    try {
        if (real && (takeForPalette(event) || takeForPicking(receiver, event)))
            return true;
        if (recording_)
            recorder_.observe(receiver, event, real);
    } catch (const Failure&) {
        // The element went away under the input, which then had nothing to act on.
    }
    return false;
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
    const QWidget* popup = QApplication::activePopupWidget();
    const QPoint global = globalOf(event);
    if (!forwarding_ && (!popup || !palette_.contains(global) || popup->geometry().contains(global)))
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
    QWidget* window = isMouse(event) ? Desktop::instance()->widgetOfWindow(receiver) : nullptr;
    if (!window)
        return false;
    const bool pressed = event->type() == QEvent::MouseButtonPress;
    swallowsRelease_ = swallowsRelease_ || pressed;
    const QPoint global = screenPosition(window, event);
    QWidget* hit = widgetUnder(global, window);
    if (!hit)
        return true;
    ElementPtr element = elementAt(hit, global);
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
        QWidget* widget = widgetOf(*window);
        if (screen::isPopup(*window) || widget->windowType() == Qt::Tool)
            continue;
        // A question from a dialog must not send the palette behind that dialog.
        QRect frame = widget->frameGeometry();
        for (const QWidget* under = widget->parentWidget(); under && under->window() != widgetOf(*main);
             under = under->window()->parentWidget())
            if (under->window()->isVisible())
                frame |= under->window()->frameGeometry();
        const json::object report{{"frame", screen::toDevice(frame)},

                                  {"owner", static_cast<std::uint64_t>(widgetOf(*main)->internalWinId())},
                                  {"dark", widget->palette().window().color().lightness() < 128}};
        if (std::exchange(lastWindow_, report) != report)
            tell_({{"window", report}});
        return;
    }
}

} // namespace reprise::probe
