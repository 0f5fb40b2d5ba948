#include "recorder/plugins/calls.h"

#include "recorder/plugins/plugins.h"
#include "recorder/tree/screen.h"

namespace reprise::probe {

Task<json::value> callPlugin(Job& job, std::function<json::value()> work) {
    struct Outcome {
        bool returned = false;
        json::value value;
        std::optional<Failure> failure;
    };
    const auto outcome = std::make_shared<Outcome>();
    const ElementPtr before = screen::pendingDialog();
    const std::function<void()> call = [outcome, work = std::move(work)] {
        try {
            outcome->value = work();
        } catch (const Failure& failure) {
            outcome->failure = failure;
        }
        outcome->returned = true;
    };
    co_await job.deliver(call);
    co_await job.until([&] {
        const ElementPtr dialog = outcome->returned ? nullptr : screen::pendingDialog();
        if (!outcome->returned && (!dialog || (before && before->identity() == dialog->identity())))
            throw notActionable("the plugin's code has not returned");
    });
    if (outcome->failure)
        throw Failure(outcome->failure.value_or(Failure()));
    co_return outcome->value;
}

Task<> awaitPlugins(Job& job) {
    co_await job.until([] { Plugins::instance().requireIdle(); });
}

} // namespace reprise::probe
