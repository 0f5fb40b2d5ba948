#pragma once

#include "engine/os/linux/descriptor.h"

namespace reprise {

/// A process that discards a child's output once this object or this process has gone, so that the child's
/// writes neither fail nor block. It ends when nothing can write to the pipes any more.
class OutputDrain {
public:
    /// Throws std::system_error.
    OutputDrain(const Pipe& standard, const Pipe& error);

private:
    /// The drain reads nothing while this is open.
    Descriptor lifeline_;
};

} // namespace reprise
