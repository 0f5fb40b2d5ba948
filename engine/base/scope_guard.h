#pragma once

#include <functional>

namespace reprise {

/// Runs a function when it goes out of scope.
class [[nodiscard]] ScopeGuard {
public:
    explicit ScopeGuard(std::function<void()> onExit) : onExit_(std::move(onExit)) {}
    ~ScopeGuard() { onExit_(); }
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;

private:
    std::function<void()> onExit_;
};

} // namespace reprise
