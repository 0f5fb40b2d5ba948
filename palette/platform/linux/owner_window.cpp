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

void OwnerWindow::attach(QWidget& palette, WId owner) {
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (!x11 || owner == 0 || (owner_ && owner_->winId() == owner))
        return;
    // A window manager reads these properties only as it maps the window.
    palette.hide();
    declineFocusOffers(x11->connection(), palette.winId());
    std::unique_ptr<QWindow> next(QWindow::fromWinId(owner));
    palette.windowHandle()->setTransientParent(next.get());
    owner_ = std::move(next);
}

} // namespace reprise::palette
