#pragma once

#include "engine/host/palette_command.h"

#include <functional>

namespace reprise {

/// Input that the app got and passes on: a click while one of its menus holds the pointer, or one of the
/// palette's shortcuts.
using ForwardedInput = std::variant<wire::PointerForwarded, wire::ShortcutPressed>;

/// All that the palette can see and do. The palette is a module that is loaded only when it is shown, so that
/// a plain tool call loads no Qt.
class PalettePort {
public:
    /// Both are called on other threads, and must return without calling the port.
    struct Listener {
        std::function<void()> stateChanged;
        std::function<void(const ForwardedInput&)> input;
    };

    virtual ~PalettePort() = default;

    virtual PaletteState state() = 0;
    /// It never waits: commands that take time run in order on another thread. A failure becomes the state's
    /// notice.
    virtual void send(const PaletteCommand& command) = 0;
    /// The previous listener is not called once this has returned.
    virtual void setListener(Listener listener) = 0;
};

/// The module's one entry point. It runs on the main thread until the state says `closing`.
using RunPalette = void (*)(PalettePort& port, const char* platform);
constexpr const char* runPaletteSymbol = "repriseRunPalette";

} // namespace reprise
