#pragma once
#include <QWindow>

#include <chrono>
#include <memory>
#include <optional>

namespace reprise::probe {

/// A message from the window system, as far as it matters to the probe.
struct NativeEvent {
    enum Kind { Other, FromWindowManager, FocusIn, FocusOut };

    Kind kind = Other;
    /// The window that gains or loses the focus.
    WId window = 0;
};

/// What differs between window systems. Each system implements it in its own folder.
class DisplayServer {
public:
    static std::unique_ptr<DisplayServer> create();
    virtual ~DisplayServer() = default;

    /// Takes the arguments of a native event filter.
    virtual NativeEvent decode(const QByteArray& type, const void* message) const = 0;
    /// How long after a loss of focus Qt may take to tell the app of it.
    virtual std::chrono::milliseconds focusLossDelay() const = 0;
    /// Whether Qt takes the destruction of a window for a loss of focus.
    virtual bool losesFocusWithWindow() const = 0;
    /// Call it while a window gets its Close event. Whether that is a person's doing, or nothing where
    /// a NativeEvent tells.
    virtual std::optional<bool> closeComesFromDesktop() const = 0;
    /// Whether positions on the screen mean the same in every process.
    virtual bool hasScreenPositions() const = 0;
    /// A sentence that says why the clipboard may not work here, or nothing.
    virtual QString clipboardCaveat() const = 0;

    virtual void beginStep() = 0;
    /// Sees every event of the app. `real` marks a person's input.
    virtual void observe(QObject* receiver, const QEvent* event, bool real) = 0;
};

} // namespace reprise::probe
