#include "recorder/steps/requests.h"

#include "formats/refusal.h"
#include "formats/steps/step.h"
#include "recorder/core/strings.h"
#include "recorder/plugins/calls.h"
#include "recorder/plugins/plugins.h"
#include "recorder/steps/actions.h"
#include "recorder/steps/checks.h"
#include "recorder/steps/picture_check.h"
#include "recorder/steps/reads.h"
#include "recorder/tree/changes.h"
#include "recorder/tree/novelties.h"
#include "recorder/tree/screen.h"
#include "recorder/tree/toolkit.h"
#include "recorder/tree/traits.h"
#include "recorder/tree/witness.h"

namespace reprise::probe {
namespace {

void addPending(json::object& result) {
    if (const ElementPtr dialog = screen::pendingDialog())
        result["pending"] = screen::describeDialog(*dialog);
}

/// What a step has started ends within it, so that a read after it sees the result. If it does not, the next
/// step is the one that fails.
Task<> letPluginsFinish(Job& job) {
    try {
        co_await job.until([] {
            try {
                Plugins::instance().requireIdle();
            } catch (const Failure&) {
                if (!screen::pendingDialog())
                    throw;
            }
        });
    } catch (const Failure& failure) {
        if (failure.final)
            throw;
    }
}

void tellNovelties(Job& job, const Scene& scene) {
    for (const auto& news : noveltiesIn(scene))
        job.tell(news);
}

/// Look-ups retry; delivered input never does.
Task<> act(Job& job, const json::object& step, Refs& refs) {
    co_await awaitPlugins(job);
    co_await screen::awaitSteadyFocus(job);
    const screen::Driving driving;
    while (true) {
        std::optional<Failure> failure;
        try {
            co_await tryAction(job, step, refs);
        } catch (Failure& thrown) {
            if (job.delivered())
                throw;
            failure = std::move(thrown);
        }
        if (!failure)
            break;
        co_await job.recover(*failure);
    }
    co_await screen::settle(job);
    co_await letPluginsFinish(job);
}

Task<> runChecks(Job& job, const json::object& step, const Refs& refs) {
    json::array targets;
    for (const auto& item : arrayAt(step, "checks")) {
        json::object check = item.as_object();
        const json::object given = objectAt(check, "target");
        job.remarks["checking"] = targets.size();
        job.startPhase(std::chrono::milliseconds(
            numberAt(check, "timeout", numberAt(step, "timeout", defaultTimeoutMs))));
        co_await job.until([&] {
            Toolkits::requireLoaded();
            Plugins::instance().requireIdle();
            check["target"] = refs.durable(given);
            if (const ElementPtr element = verifyCheck(check))
                witness(job, element, objectAt(check, "target"));
        });
        if (check.contains("picture"))
            co_await verifyPicture(job, check);
        targets.push_back(given.contains("ref") ? check.at("target") : json::value());
    }
    job.remarks.erase("checking");
    job.amendments["checkTargets"] = std::move(targets);
}

Task<json::object> step(Job& job, Refs& refs) {
    const json::object& step = argumentsOf(job);
    std::optional<Scene> before;
    const bool describes = flagAt(job.request(), "describe");
    prepareFrame(job);
    if (step.contains("action")) {
        if (describes)
            tellNovelties(job, before.emplace());
        co_await act(job, step, refs);
    }
    co_await runChecks(job, step, refs);
    job.shoot();
    if (describes && !before)
        tellNovelties(job, Scene());
    json::object result = job.remarks;
    result["passed"] = true;
    result["amendments"] = job.amendments;
    addPending(result);
    if (before)
        result["changed"] = toJson(summarise(Scene().changesSince(*before), refs));
    co_return result;
}

json::object passed() {
    return {{"passed", true}};
}

/// The probe has flushed by the time a request runs, so this only confirms it.
Task<json::object> flush(Job& job, Refs& /*refs*/) {
    prepareFrame(job);
    job.shoot();
    co_return passed();
}

Task<json::object> successor(Job& job, Refs& /*refs*/) {
    co_return successorOf(argumentsOf(job));
}

Task<json::object> pluginCall(Job& job, Refs& /*refs*/) {
    const std::function<json::value()> work = [call = argumentsOf(job)] {
        return Plugins::instance().callHook(call);
    };
    json::object result = passed();
    const json::value returned = co_await callPlugin(job, work);
    result["result"] = returned;
    co_await job.idle();
    addPending(result);
    co_return result;
}

Task<json::object> resetPlugins(Job& job, Refs& /*refs*/) {
    const screen::Driving driving;
    const std::function<json::value()> work = [] {
        Plugins::instance().reset();
        return json::value();
    };
    co_await callPlugin(job, work);
    co_await screen::settle(job);
    co_await awaitPlugins(job);
    co_return passed();
}

Task<json::object> reset(Job& job, Refs& /*refs*/) {
    const screen::Driving driving;
    co_await screen::closePopupsAndDialogs(job);
    co_await screen::settle(job);
    co_return passed();
}

Task<json::object> ready(Job& job, Refs& /*refs*/) {
    co_await job.idle();
    co_await screen::settle(job);
    co_return passed();
}

Task<json::object> noSurprise(Job& job, Refs& /*refs*/) {
    co_await job.idle();
    co_await job.until([] {
        const ElementPtr dialog = screen::unexpectedDialog();
        if (!dialog)
            return;
        Failure failure{"EXPECTATION",
                        "an unexpected dialog is open at the end: " + screen::describeBlocker(*dialog) +
                            ". Answer it, or add \"endsInDialog\":true to the test"};
        // Only a progress dialog goes away by itself.
        failure.final = !flagAt(screen::describeDialog(*dialog), "progress");
        throw Failure(failure);
    });
    co_return passed();
}

Task<json::object> quit(Job& job, Refs& /*refs*/) {
    co_await screen::quit(job);
    co_return passed();
}

json::object failed(const Job& job, const Failure& failure) {
    if (failure.reason == "BAD_INPUT")
        return {{"refused", failure.message.toStdString()}};
    json::object result = wire::failure(failure.reason, failure.message.toStdString());
    try {
        result["details"] = toJson(failure.details + (failure.explain ? failure.explain() : QStringList()));
        addPending(result);
        if (const ElementPtr dialog = screen::unexpectedDialog();
            dialog && !failure.message.contains(screen::describeBlocker(*dialog)))
            result["message"] =
                (failure.message + "; meanwhile " + screen::describeBlocker(*dialog) + " is open")
                    .toStdString();
    } catch (const Failure&) {
        // What the hints were about has gone since.
    }
    for (const char* key : {"expected", "actual", "choices", "actualPng", "differencePng"})
        if (failure.more.contains(key))
            result[key] = failure.more.at(key);
    if (job.remarks.contains("checking"))
        result["checking"] = job.remarks.at("checking");
    return result;
}

json::object refusedBy(const std::exception& error) {
    return {{"refused", error.what()}};
}

} // namespace

Task<json::object> serve(Job& job, Refs& refs) {
    static const std::map<std::string, Task<json::object> (*)(Job&, Refs&)> handlers{
        {"step", step},
        {"snapshot", snapshot},
        {"read", probe::read},
        {"screenshot", screenshot},
        {"read_clipboard", readClipboard},
        {"read_file_chooser", readFileChooser},
        {"ready", ready},
        {"flush", flush},
        {"matches", matches},
        {"reset", reset},
        {"no_surprise", noSurprise},
        {"successor", successor},
        {"plugin_call", pluginCall},
        {"reset_plugins", resetPlugins},
        {"quit", quit}};
    try {
        job.requireWanted();
        const std::string op = textAt(job.request(), "op");
        if (op != "quit" && op != "flush")
            Toolkits::requireLoaded();
        co_return co_await handlers.at(op)(job, refs);
    } catch (const Failure& failure) {
        co_return failed(job, failure);
    } catch (const std::exception& error) {
        co_return refusedBy(error);
    }
}

} // namespace reprise::probe
