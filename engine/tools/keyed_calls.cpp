#include "engine/tools/keyed_calls.h"

#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr std::size_t longestKey = 200;

struct BatchResults {
    std::vector<StepResult> results;

    static void fields(auto& self, auto& field) { field("results", self.results); }
};

/// Only a step tells whether its input went out. Any other call that is cancelled may have done a part.
bool wasCancelledBeforeActing(const std::string& tool, const Reply& reply) {
    const auto isUntouched = [](const StepResult& result) {
        return result.reason == Reason::Cancelled && !result.delivered;
    };
    if (tool == "batch")
        return std::ranges::all_of(fromJson<BatchResults>(reply.data).results, isUntouched);
    const bool runsStep = tool == "do_action" || std::ranges::any_of(stepKinds(), [&](const StepKind& kind) {
                              return tool == kind.name;
                          });
    return runsStep && isUntouched(fromJson<StepResult>(reply.data));
}

std::size_t bytesOf(const Reply& reply) {
    return compactJson(reply.data).size() + reply.text.value_or("").size() + reply.png.size();
}

} // namespace

Reply KeyedCalls::once(const std::string& key, const Call& call, const Cancelled& cancelled,
                       const std::function<Reply()>& act) {
    if (key.size() > longestKey)
        throw badInput("'_key' may have " + std::to_string(longestKey) +
                       " bytes. Use a short one, such as a UUID.");
    if (const auto first = claim(key, call, cancelled)) {
        if (first->reply)
            return *first->reply;
        throw Refusal(Reason::Internal, first->fault.value_or(""));
    }
    Reply reply;
    try {
        reply = act();
    } catch (const Refusal&) {
        finish(key);
        throw;
    } catch (const std::exception& error) {
        // Nothing tells how far it has come.
        finish(key, {}, error.what());
        throw;
    }
    finish(key, wasCancelledBeforeActing(call.tool, reply) ? std::nullopt : std::optional(reply));
    return reply;
}

std::shared_ptr<const KeyedCalls::Record> KeyedCalls::claim(const std::string& key, const Call& call,
                                                            const Cancelled& cancelled) {
    std::unique_lock lock(mutex_);
    while (records_.contains(key)) {
        std::shared_ptr<const Record> first = records_.at(key);
        if (!first)
            throw conflict(
                "a call with the _key " + inQuotes(key) +
                " has been carried out, and its result is no longer kept. To act again, use a new key.");
        if (first->call != call)
            throw conflict("the _key " + inQuotes(key) + " belongs to another call, of " + first->call.tool +
                           ". Resend that one unchanged, or give this one a new key.");
        while (!ended_.wait_for(lock, cancellationInterval, [&] { return !first->isRunning; })) {
            lock.unlock();
            if (isCancelled(cancelled))
                throw callerGaveUp();
            lock.lock();
        }
        if (first->reply || first->fault)
            return first;
    }
    records_[key] = std::make_shared<Record>(Record{call});
    return nullptr;
}

void KeyedCalls::finish(const std::string& key, std::optional<Reply> reply,
                        std::optional<std::string> fault) {
    const std::size_t replyBytes = reply ? bytesOf(*reply) : 0;
    const std::lock_guard lock(mutex_);
    Record& record = *records_.at(key);
    record.isRunning = false;
    ended_.notify_all();
    if (!reply && !fault) {
        records_.erase(key);
        return;
    }
    record.reply = std::move(reply);
    record.fault = std::move(fault);
    record.bytes = replyBytes + compactJson(record.call.arguments).size();
    bytes_ += record.bytes;
    order_.push_back(key);
    forgetOldest();
}

void KeyedCalls::forgetOldest() {
    while (bytes_ > limits_.bytes || order_.size() - dropped_ > limits_.keys)
        bytes_ -= std::exchange(records_.at(order_[dropped_++]), nullptr)->bytes;
    for (; order_.size() > limits_.keys; --dropped_) {
        records_.erase(order_.front());
        order_.pop_front();
    }
}

} // namespace reprise
