#include "engine/run/replay.h"

#include "formats/refusal.h"
#include "formats/steps/sentence.h"
#include "formats/text.h"
#include "formats/wire.h"

namespace reprise {

void nameFailedCheck(json::object& result, const json::object& step, const std::string& stepNumber) {
    if (!result.contains("checking"))
        return;
    const auto index = static_cast<std::size_t>(numberAt(result, "checking"));
    result.erase("checking");
    result["check"] = (stepNumber.empty() ? "" : stepNumber + ".") + std::to_string(index + 1);
    result["checkSentence"] = describeCheck(arrayAt(step, "checks").at(index).as_object());
}

void Replayer::requireRunnable(const TestHeader& header, const std::vector<Entry>& entries) {
    if (const auto plugins = textsAt(header, "requires"); !plugins.empty())
        throw unsupported("the test requires the plugin " + inQuotes(plugins.front()) +
                          ", which is not loaded.");
    for (const auto& entry : entries)
        if (entry.step.contains("secret"))
            secrets_.valueOf(textAt(entry.step, "secret"));
}

json::object Replayer::runStep(const json::object& step, std::size_t at, const Cancelled& cancelled) {
    json::object result;
    try {
        result = steps_.run(step, false, cancelled).result;
    } catch (const Refusal& refusal) {
        result = wire::failure(refusal.reason(), refusal.what());
    }
    nameFailedCheck(result, step, std::to_string(at + 1));
    return result;
}

json::object Replayer::replay(Journal& journal, const std::string& actor, const ReplayPlan& plan) {
    const auto start = wire::Clock::now();
    const auto entries = journal.read([](const Recording& recording) { return recording.entries; });
    json::object outcome{{"passed", true}};
    const auto failAt = [&](std::size_t at, const json::object& result) {
        outcome = {{"passed", false}, {"step", at + 1}, {"sentence", describeStep(entries[at].step)}};
        mergeInto(outcome, result);
        addEvidence(outcome, plan.evidence);
    };
    std::size_t at = plan.first;
    bool quit = false;
    for (; at < std::min(plan.end, entries.size()); ++at) {
        if ((plan.cancelled && plan.cancelled()) || (plan.beforeStep && !plan.beforeStep(at))) {
            outcome = wire::failure("CANCELLED", "stopped before step " + std::to_string(at + 1));
            break;
        }
        const json::object result = runStep(entries[at].step, at, plan.cancelled);
        journal.append(actor, events::Replayed{at, result});
        quit = quit || result.contains("exited");
        if (!flagAt(result, "passed")) {
            failAt(at, result);
            break;
        }
    }
    if (plan.asTest && flagAt(outcome, "passed") && !quit && !entries.back().leavesDialog) {
        const Answer last = driver_.ask({.op = "no_surprise", .cancelled = plan.cancelled});
        if (!flagAt(last.result, "passed") && numberAt(last.result, "exitCode", -1) != 0)
            failAt(entries.size() - 1, last.result);
    }
    outcome["steps"] = at - plan.first;
    outcome["ms"] = std::llround(millisecondsSince(start));
    journal.append(actor, events::Noted{plan.asTest ? "run" : "replay", {{"result", outcome}}});
    return outcome;
}

void Replayer::addEvidence(json::object& failure, const fs::path& stem) {
    failure["output"] = secrets_.redact(driver_.outputTail());
    const std::string reason = textAt(failure, "reason");
    if (reason == "APP_CRASHED" || reason == "APP_UNRESPONSIVE" || reason == "CANCELLED")
        return;
    try {
        if (const json::object shot = steps_.ask({"screenshot"}); shot.contains("png")) {
            savePng(stem.string() + ".png", fromBase64(textAt(shot, "png")));
            failure["picture"] = stem.string() + ".png";
        }
        if (const json::object view = steps_.ask({"snapshot", {{"maxBytes", 200'000}}});
            view.contains("text")) {
            writeAtomically(stem.string() + ".outline.txt", textAt(view, "text"), Existing::Replace);
            failure["outline"] = stem.string() + ".outline.txt";
        }
    } catch (const Refusal& refusal) {
        failure["details"].as_array().emplace_back(std::string("no evidence was kept: ") + refusal.what());
    }
}

} // namespace reprise
