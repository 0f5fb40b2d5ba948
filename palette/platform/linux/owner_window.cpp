#include "palette/platform/owner_window.h"

#include <QGuiApplication>

#include <xcb/xcb.h>

namespace reprise::palette {
namespace {

/// Qt tells X11 that every window can be offered the focus, even one that will refuse it. A window manager
/// that offers it to the palette when a dialog closes would leave the app with no keyboard.
void declineFocusOffers(xcb_connection_t* connection, WId window) {
    const auto atom = [&](std::string_view name) {
        const std::unique_ptr<xcb_intern_atom_reply_t, decltype(&std::free)> reply(
            xcb_intern_atom_reply(connection, xcb_intern_atom(connection, 0, name.size(), name.data()),
                                  nullptr),
            &std::free);
        return reply ? reply->atom : xcb_atom_t{XCB_ATOM_NONE};
    };
    const xcb_atom_t onlyProtocol = atom("WM_DELETE_WINDOW");
    xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window, atom("WM_PROTOCOLS"), XCB_ATOM_ATOM, 32, 1,
                        &onlyProtocol);
}

} // namespace

void OwnerWindow::prepare(QWidget& palette) {
    // Qt writes the tie anew as it shows a window.
    owner_ = 0;
    if (const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>())
        declineFocusOffers(x11->connection(), palette.winId());
}

void OwnerWindow::attach(QWidget& palette, WId owner) {
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (!x11 || std::exchange(owner_, owner) == owner)
        return;
    // Qt would write this only as it shows the window, and a palette that hides for a moment loses a click.
    const auto window = static_cast<xcb_window_t>(owner);
    if (owner == 0)
        xcb_delete_property(x11->connection(), palette.winId(), XCB_ATOM_WM_TRANSIENT_FOR);
    else
        xcb_change_property(x11->connection(), XCB_PROP_MODE_REPLACE, palette.winId(),
                            XCB_ATOM_WM_TRANSIENT_FOR, XCB_ATOM_WINDOW, 32, 1, &window);
    palette.raise();
    xcb_flush(x11->connection());
}

} // namespace reprise::palette
