#include "recorder/platform/display_server.h"
#include "recorder/platform/linux/wayland_close.h"
#include "recorder/platform/linux/wayland_popups.h"

#include <QGuiApplication>

#include <cstring>

namespace reprise::probe {
namespace {

/// The start of an X11 event. It is declared here so that the probe needs no xcb headers.
struct X11Event {
    static constexpr quint8 focusIn = 9;
    static constexpr quint8 focusOut = 10;
    static constexpr quint8 clientMessage = 33;
    /// The `detail` of a focus event that only concerns the window under the pointer.
    static constexpr quint8 notifyPointer = 5;

    quint8 responseType;
    quint8 detail;
    quint16 sequence;
    quint32 window;
};

class X11OrWayland final : public DisplayServer {
public:
    NativeEvent decode(const QByteArray& type, const void* message) const override {
        if (type != "xcb_generic_event_t")
            return {};
        X11Event event{};
        std::memcpy(&event, message, sizeof event);
        // The top bit says that another client has sent it.
        const unsigned code = event.responseType & 0x7FU;
        if (code == X11Event::clientMessage)
            return {NativeEvent::FromWindowManager};
        if ((code != X11Event::focusIn && code != X11Event::focusOut) ||
            event.detail == X11Event::notifyPointer)
            return {};
        return {code == X11Event::focusIn ? NativeEvent::FocusIn : NativeEvent::FocusOut, event.window};
    }

    /// On X11, Qt acts on a loss of focus only after 100 ms, unless the focus comes back first.
    std::chrono::milliseconds focusLossDelay() const override { return std::chrono::milliseconds(150); }
    bool losesFocusWithWindow() const override { return QGuiApplication::platformName() == "xcb"; }

    std::optional<bool> closeComesFromDesktop() const override {
        return isWayland() ? std::optional(closeComesFromWayland()) : std::nullopt;
    }
    bool hasScreenPositions() const override { return !isWayland(); }

    QString clipboardCaveat() const override {
        return isWayland() ? "A headless compositor has none, and others give it only to the active app" : "";
    }

    void beginStep() override { waylandPopups_.beginStep(); }
    void observe(QObject* receiver, const QEvent* event, bool real) override {
        waylandPopups_.observe(receiver, event, real);
    }

private:
    static bool isWayland() { return QGuiApplication::platformName().startsWith("wayland"); }

    WaylandPopups waylandPopups_;
};

} // namespace

std::unique_ptr<DisplayServer> DisplayServer::create() {
    return std::make_unique<X11OrWayland>();
}

} // namespace reprise::probe
