#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace reprise::probe {

template <class T>
struct TaskResult {
    std::optional<T> value;
    void return_value(T result) { value = std::move(result); }
    T take() { return std::move(*value); }
};

template <>
struct TaskResult<void> {
    void return_void() {}
    void take() {}
};

/// A coroutine that starts when awaited. Steps are coroutines because a click may enter `exec()`: the step
/// must go on inside that nested loop, and never runs a loop of its own.
///
/// GCC 12 destroys aggregates and capturing lambdas twice when they are temporaries of a `co_await`
/// expression, and so the branches of a `?:`. Give them a name first; a lambda that captures only by
/// reference is safe.
template <class T = void>
class [[nodiscard]] Task {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct Return {
        bool await_ready() noexcept { return false; }
        std::coroutine_handle<> await_suspend(Handle finished) noexcept { return finished.promise().caller; }
        void await_resume() noexcept {}
    };

    struct promise_type : TaskResult<T> {
        std::coroutine_handle<> caller = std::noop_coroutine();
        std::exception_ptr error;

        Task get_return_object() { return Task(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        Return final_suspend() noexcept { return {}; }
        void unhandled_exception() { error = std::current_exception(); }
    };

    Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (handle_)
            handle_.destroy();
    }

    /// For a task that nobody awaits.
    std::coroutine_handle<> handle() const { return handle_; }

    bool await_ready() const noexcept { return false; }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) noexcept {
        handle_.promise().caller = caller;
        return handle_;
    }
    T await_resume() {
        if (handle_.promise().error)
            std::rethrow_exception(handle_.promise().error);
        return handle_.promise().take();
    }

private:
    explicit Task(Handle handle) : handle_(handle) {}
    Handle handle_;
};

/// Suspends, and hands the coroutine to `schedule`, which sees to it that it is resumed.
template <class Schedule>
class Suspend {
public:
    explicit Suspend(Schedule& schedule) : schedule_(schedule) {}
    bool await_ready() const noexcept { return false; }
    void await_suspend(std::coroutine_handle<> waiting) { schedule_(waiting); }
    void await_resume() const noexcept {}

private:
    Schedule& schedule_;
};

} // namespace reprise::probe
