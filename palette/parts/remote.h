#pragma once

#include "engine/host/palette_port.h"

#include <QTimer>

#include <mutex>

namespace reprise::palette {

/// The host, as the palette's thread sees it: a state that refreshes itself, and commands that never block.
class Remote {
public:
    /// Both callbacks run on the palette's thread.
    Remote(PalettePort& port, std::function<void()> onState,
           std::function<void(const ForwardedInput&)> onInput);
    ~Remote();

    const PaletteState& state() const { return state_; }
    void send(const PaletteCommand& command) { port_.send(command); }

private:
    /// What the host's threads have left for the palette's.
    struct Inbox {
        bool stateChanged = false;
        std::vector<ForwardedInput> inputs;
    };

    void leave(const std::function<void(Inbox&)>& change);
    void collect();

    PalettePort& port_;
    std::function<void()> onState_;
    std::function<void(const ForwardedInput&)> onInput_;
    PaletteState state_;
    /// All data crosses threads under this mutex, which ThreadSanitizer can see. Qt only carries the wake-up.
    std::mutex mutex_;
    std::optional<Inbox> inbox_;
    QTimer wakeUp_;
};

} // namespace reprise::palette
