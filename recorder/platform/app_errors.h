#pragma once

#include <functional>

namespace reprise::probe {

/// Writes the app's errors to the fault file: uncaught Python exceptions, QML errors and critical messages.
/// The app's own handlers get them as before. The hooks stay after this object has gone.
class AppErrors {
public:
    /// `onWritten` is called on the thread that has raised an error.
    explicit AppErrors(std::function<void()> onWritten);
    ~AppErrors();
    AppErrors(const AppErrors&) = delete;
    AppErrors& operator=(const AppErrors&) = delete;

    /// Puts the probe's message handler in front again, if a library that was loaded after the probe has
    /// installed one. It costs next to nothing.
    void keepMessageHandler();
    /// An error that repeats is written once, until this is called.
    void forgetRepeats();
    /// QML's bindings fail in any app while their objects are destroyed, so those errors no longer count.
    void appIsQuitting();
};

} // namespace reprise::probe
