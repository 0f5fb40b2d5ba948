#include "engine/app/app_faults.h"

#include "engine/os/stack.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace reprise {
namespace {

/// Python's frames come first, because the native ones under them are mostly the interpreter's.
Strings stackOf(const wire::Fault& fault) {
    const std::size_t mostNative = fault.scriptFrames.empty() ? 40 : 12;
    Strings native = nativeFramesOf(fault);
    native.erase(std::unique(native.begin(), native.end()), native.end());
    native.resize(std::min(native.size(), mostNative));
    Strings stack = fault.scriptFrames;
    stack.erase(std::unique(stack.begin(), stack.end()), stack.end());
    stack.insert(stack.end(), native.begin(), native.end());
    return stack;
}

} // namespace

void AppFaults::readNew() {
    // With nobody taking them, as while a person records, an app may raise errors without end.
    constexpr std::size_t mostUntaken = 10'000;
    std::ifstream& file = files_[path_];
    if (!file.is_open())
        file.open(path_, std::ios::binary);
    unparsed_.append(std::istreambuf_iterator<char>(file), {});
    for (wire::Fault& fault : wire::takeFaults(unparsed_)) {
        if (fault.kind == wire::FaultKind::ExitAsked) {
            // The first to ask for a code is its cause. `sys.exit(app.exec())` only passes it on.
            if (!exitAsked_ || exitAsked_->number() != fault.number())
                exitAsked_ = std::move(fault);
            continue;
        }
        if (!fault.errorKind()) {
            (fault.kind == wire::FaultKind::Freeze ? freeze_ : ending_) = std::move(fault);
            continue;
        }
        if (!fault.addresses.empty())
            withStack_.emplace(fault.text, fault);
        if (untaken_.size() == mostUntaken) {
            untaken_.erase(untaken_.begin(), untaken_.begin() + mostUntaken / 2);
            peeked_ -= std::min(peeked_, mostUntaken / 2);
        }
        untaken_.push_back({fault.kind, fault.text, {}, {}, fault.scriptFrames});
    }
}

std::vector<AppError> AppFaults::errorsAmong(std::span<const wire::Fault> faults, const Strings& allow,
                                             bool withNativeFrames) {
    constexpr std::size_t mostErrors = 20;
    std::vector<AppError> errors;
    for (const wire::Fault& fault : faults) {
        if (errors.size() == mostErrors || std::ranges::count(errors, fault.text, &AppError::text) > 0 ||
            isAllowed(allow, fault.text))
            continue;
        const auto first = withStack_.find(fault.text);
        const bool hasStack = withNativeFrames && first != withStack_.end();
        errors.push_back({fault.errorKind().value_or(AppErrorKind::Critical), fault.text,
                          hasStack ? stackOf(first->second) : fault.scriptFrames});
    }
    return errors;
}

void AppFaults::follow(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    readNew();
    if (std::exchange(path_, file) != file)
        unparsed_.clear();
    ending_.reset();
    exitAsked_.reset();
}

void AppFaults::noteStarted() {
    const std::lock_guard lock(mutex_);
    readNew();
    ofStart_ = untaken_;
}

std::vector<AppError> AppFaults::startupErrors(const Strings& allow) {
    const std::lock_guard lock(mutex_);
    return errorsAmong(ofStart_, allow, false);
}

std::vector<AppError> AppFaults::takeErrors(const Strings& allow) {
    const std::lock_guard lock(mutex_);
    readNew();
    peeked_ = 0;
    return errorsAmong(std::exchange(untaken_, {}), allow, true);
}

std::vector<AppError> AppFaults::peekNewErrors(const Strings& allow) {
    const std::lock_guard lock(mutex_);
    readNew();
    return errorsAmong(std::span(untaken_).subspan(std::exchange(peeked_, untaken_.size())), allow, false);
}

void AppFaults::dropErrors(bool asIfStarted) {
    const std::lock_guard lock(mutex_);
    readNew();
    untaken_ = asIfStarted ? ofStart_ : std::vector<wire::Fault>();
    peeked_ = untaken_.size();
}

std::optional<Exit> AppFaults::exit() {
    const std::lock_guard lock(mutex_);
    readNew();
    if (!ending_)
        return std::nullopt;
    return ending_->kind == wire::FaultKind::Crash ? Exit{.signal = ending_->number()}
                                                   : Exit{.code = ending_->number()};
}

Strings AppFaults::endingStack() {
    const std::lock_guard lock(mutex_);
    readNew();
    if (!ending_)
        return {};
    const bool wasAskedFor =
        ending_->kind == wire::FaultKind::Exit && exitAsked_ && exitAsked_->number() == ending_->number();
    return stackOf(wasAskedFor ? *exitAsked_ : *ending_);
}

Strings AppFaults::freezeStack(int pid) {
    using namespace std::chrono_literals;
    std::unique_lock lock(mutex_);
    readNew();
    freeze_.reset();
    requestStack(pid);
    // A process that is stopped, or waits inside the kernel, never answers.
    const auto deadline = std::chrono::steady_clock::now() + 300ms;
    while (!freeze_ && std::chrono::steady_clock::now() < deadline) {
        lock.unlock();
        std::this_thread::sleep_for(1ms);
        lock.lock();
        readNew();
    }
    return freeze_ ? stackOf(*freeze_) : Strings();
}

} // namespace reprise
