#pragma once

#include <functional>
#include <string>

namespace reprise {

/// All that the palette can do. The palette is a module that is loaded only when it is shown, so that a plain
/// tool call loads no Qt; JSON crosses as text because each side has its own copy of the library.
class PalettePort {
public:
    virtual ~PalettePort() = default;

    /// Everything that the palette shows.
    virtual std::string view() = 0;
    /// Does something as the person. It may take long, and puts what went wrong in the view.
    virtual void act(const std::string& command) = 0;
    /// `changed` says that the view is out of date; `input` brings what the app passed on. Both are called on
    /// other threads. Empty functions end the calls.
    virtual void subscribe(std::function<void()> changed, std::function<void(const std::string&)> input) = 0;
};

/// The module's one entry point. It runs on the main thread until the view says `"ended":true`.
using RunPalette = void (*)(PalettePort& port, const char* platform);
constexpr const char* runPaletteSymbol = "repriseRunPalette";

} // namespace reprise
