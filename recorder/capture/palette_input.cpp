#include "recorder/capture/palette_input.h"

#include "recorder/capture/qt_input.h"
#include "recorder/platform/device_pixels.h"
#include "recorder/ui/screen.h"

#include <QKeySequence>
#include <QMouseEvent>

namespace reprise::probe {
namespace {

/// The popup that has grabbed the pointer, if one has.
const QWindow* grabbingPopup() {
    const ElementPtr front = screen::frontWindow();
    const QWindow* handle = front && screen::isPopup(*front) ? screen::handleOf(*front) : nullptr;
    return handle && handle->type() == Qt::Popup ? handle : nullptr;
}

} // namespace

bool PaletteInput::take(const QEvent* event) {
    if (event->type() == QEvent::KeyPress)
        return takeShortcut(*static_cast<const QKeyEvent*>(event));
    return isMouseEvent(event) && takePointer(*static_cast<const QMouseEvent*>(event));
}

bool PaletteInput::takeShortcut(const QKeyEvent& event) {
    for (const auto& [shortcut, keys] : wire::shortcutBindings) {
        if (QKeySequence::fromString(QString::fromLatin1(keys))[0] == event.keyCombination()) {
            notify_(wire::ShortcutPressed{shortcut});
            return true;
        }
    }
    return false;
}

bool PaletteInput::takePointer(const QMouseEvent& event) {
    // While a popup has grabbed the pointer, the palette gets no click unless it is passed on.
    const QPoint global = event.globalPosition().toPoint();
    const QWindow* popup = area_.contains(global) ? grabbingPopup() : nullptr;
    if (!forwarding_ && (!popup || popup->geometry().contains(global)))
        return false;
    forwarding_ = event.buttons() != Qt::NoButton;
    notify_(wire::PointerForwarded{.type = static_cast<int>(event.type()),
                                   .at = toDevice(QRect(global, QSize())),
                                   .button = static_cast<int>(event.button()),
                                   .buttons = static_cast<int>(event.buttons().toInt()),
                                   .modifiers = static_cast<int>(event.modifiers().toInt())});
    return true;
}

} // namespace reprise::probe
