#pragma once
#include <functional>
#include <string_view>

namespace reprise::probe {

/// A stream of bytes to the host, which never blocks. `connectToHost` makes the one of this system.
class Transport {
public:
    virtual ~Transport() = default;

    /// The handlers are called from the event loop. `onClosed` is called once, also after `close`.
    virtual void start(std::function<void(std::string_view)> onBytes, std::function<void()> onClosed) = 0;
    /// Keeps what cannot be sent at once. Does nothing once it is closed.
    virtual void write(std::string_view bytes) = 0;
    virtual void close() = 0;
    virtual bool isOpen() const = 0;
};

} // namespace reprise::probe
