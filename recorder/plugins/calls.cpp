#include "recorder/plugins/calls.h"

#include "recorder/plugins/plugins.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/screen.h"

namespace reprise::probe {

Task<> callPlugin(Job& job, std::function<void()> work) {
    struct Outcome {
        bool returned = false;

        std::optional<Failure> failure;
    };
    const auto outcome = std::make_shared<Outcome>();
    const ElementPtr before = screen::pendingDialog();
    const std::function<void()> call = [outcome, work = std::move(work)] {
        try {
            work();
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
}

Task<> awaitPlugins(Job& job) {
    co_await job.until([] { context().plugins().requireIdle(); });
}

} // namespace reprise::probe
