#include "palette/x11.h"

#include <QGuiApplication>
#include <QWindow>

#include <xcb/xcb.h>

namespace reprise::palette {

void declineFocusOffers(QWindow* window) {
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (!x11)
        return;
    xcb_connection_t* connection = x11->connection();
    const auto atom = [&](std::string_view name) {
        const std::unique_ptr<xcb_intern_atom_reply_t, decltype(&std::free)> reply(
            xcb_intern_atom_reply(connection, xcb_intern_atom(connection, 0, name.size(), name.data()),
                                  nullptr),
            &std::free);
        return reply ? reply->atom : xcb_atom_t{XCB_ATOM_NONE};
    };
    const xcb_atom_t onlyProtocol = atom("WM_DELETE_WINDOW");
    xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window->winId(), atom("WM_PROTOCOLS"),
                        XCB_ATOM_ATOM, 32, 1, &onlyProtocol);
}

} // namespace reprise::palette
