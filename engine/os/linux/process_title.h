#pragma once

#include <cstddef>

namespace reprise {

/// Renames a fork that runs no new program, so that whoever kills Reprise by name does not hit it too.
/// Make it before the fork.
class ProcessTitle {
public:
    explicit ProcessTitle(const char* title);

    /// It allocates nothing.
    void apply() const;

private:
    const char* title_;
    std::size_t commandLineBytes_ = 0;
};

} // namespace reprise
