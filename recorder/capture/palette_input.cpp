#include "recorder/capture/palette_input.h"

#include "recorder/capture/qt_input.h"
#include "recorder/platform/device_pixels.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/ui/screen.h"

#include <QCoreApplication>
#include <QKeySequence>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace reprise::probe {
namespace {

/// The popup that has grabbed the pointer, if one has.
const QWindow* grabbingPopup() {
    const ElementPtr front = screen::frontWindow();
    const QWindow* handle = front && screen::isPopup(*front) ? screen::handleOf(*front) : nullptr;
    return handle && handle->type() == Qt::Popup ? handle : nullptr;
}

std::optional<wire::PaletteShortcut> paletteShortcutOf(const QKeyEvent& event) {
    for (const auto& [shortcut, keys] : wire::shortcutBindings)
        if (QKeySequence::fromString(QString::fromLatin1(keys)) == keySequenceOf(event))
            return shortcut;
    return std::nullopt;
}

bool popupIsOpen() {
    const ElementPtr front = screen::frontWindow();
    return front && screen::isPopup(*front);
}

} // namespace

bool PaletteInput::take(QObject* receiver, const QEvent* event) {
    if (isDeliveringAlt_)
        return false;
    if (isKeyEvent(event))
        return takeKey(receiver, *static_cast<const QKeyEvent*>(event));
    if (event->type() == QEvent::MouseButtonPress && !deliverHeldAlt(receiver))
        return true;
    return isMouseEvent(event) && takePointer(*static_cast<const QMouseEvent*>(event));
}

bool PaletteInput::takeKey(QObject* receiver, const QKeyEvent& event) {
    const bool goesDown = event.type() != QEvent::KeyRelease;
    if (goesDown && event.key() == Qt::Key_Alt && popupIsOpen()) {
        altReceiver_ = receiver;
        if (!event.isAutoRepeat())
            heldAlt_.push_back(copyOf(event));
        return true;
    }
    if (const auto shortcut = goesDown ? paletteShortcutOf(event) : std::nullopt) {
        heldAlt_.clear();
        if (event.type() == QEvent::KeyPress)
            notify_(wire::ShortcutPressed{*shortcut});
        return event.type() == QEvent::KeyPress;
    }
    const bool mayLeadToShortcut = event.key() == Qt::Key_Control || event.key() == Qt::Key_Shift;
    return !mayLeadToShortcut && !deliverHeldAlt(receiver);
}

bool PaletteInput::deliverHeldAlt(QObject* receiver) {
    if (heldAlt_.empty())
        return true;
    const QPointer<QObject> next(receiver);
    const QScopedValueRollback delivering(isDeliveringAlt_, true);
    for (const std::unique_ptr<QKeyEvent>& event : std::exchange(heldAlt_, {}))
        if (altReceiver_)
            QCoreApplication::sendEvent(altReceiver_, event.get());
    return next != nullptr;
}

bool PaletteInput::takePointer(const QMouseEvent& event) {
    // While a popup has grabbed the pointer, the palette gets no click unless it is passed on.
    const QPoint global = globalPositionOf(event).toPoint();
    const QWindow* popup = area_.contains(global) ? grabbingPopup() : nullptr;
    if (!forwarding_ && (!popup || popup->geometry().contains(global)))
        return false;
    forwarding_ = event.buttons() != Qt::NoButton;
    notify_(wire::PointerForwarded{.type = static_cast<int>(event.type()),
                                   .at = toDevice(QRect(global, QSize())),
                                   .button = static_cast<int>(event.button()),
                                   .buttons = static_cast<int>(event.buttons()),
                                   .modifiers = static_cast<int>(event.modifiers())});
    return true;
}

} // namespace reprise::probe
