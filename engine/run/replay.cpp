#include "engine/run/replay.h"

#include "engine/repair/successor.h"
#include "engine/run/film.h"
#include "formats/refusal.h"
#include "formats/steps/sentence.h"
#include "formats/test_file.h"
#include "formats/text.h"
#include "formats/wire.h"

namespace reprise {

namespace {

bool appAnswersAfter(const json::object& result) {
    const std::string reason = textAt(result, "reason");
    return reason != "APP_CRASHED" && reason != "APP_UNRESPONSIVE" && reason != "CANCELLED";
}

} // namespace

Trace traceModeNamed(const std::string& name) {
    return name == "on" ? Trace::On : name == "off" ? Trace::Off : Trace::OnFailure;
}

void nameFailedCheck(json::object& result, const json::object& step, const std::string& stepNumber) {
    if (!result.contains("checking"))
        return;
    const auto index = static_cast<std::size_t>(numberAt(result, "checking"));
    result.erase("checking");
    result["check"] = (stepNumber.empty() ? "" : stepNumber + ".") + std::to_string(index + 1);
    result["checkSentence"] = describeCheck(arrayAt(step, "checks").at(index).as_object());
}

void Replayer::requireRunnable(const TestHeader& header, const std::vector<Entry>& entries) {
    for (const auto& plugin : pluginsNeededBy({header, entries})) {
        try {
            steps_.vocabulary.readyPlugin(plugin);
        } catch (const Refusal& refusal) {
            throw unsupported(std::string("the test requires a plugin, and ") + refusal.what());
        }
    }
    for (const auto& entry : entries)
        steps_.requireRunnable(entry.step);
}

json::object Replayer::runStep(const json::object& step, std::size_t at, const Manner& manner) {
    json::object result;
    try {
        result = steps_.run(step, manner).result;
    } catch (const Refusal& refusal) {
        result = wire::failure(refusal.reason(), refusal.what());
    }
    nameFailedCheck(result, step, std::to_string(at + 1));
    return result;
}

json::object Replayer::verifyEnd(const Cancelled& cancelled) {
    json::object result = steps_.ask({.op = "no_surprise", .cancelled = cancelled});
    return numberAt(result, "exitCode", -1) == 0 ? json::object{{"passed", true}} : result;
}

json::object Replayer::replay(Journal& journal, const std::string& actor, const ReplayPlan& plan) {
    const auto start = wire::Clock::now();
    const auto entries = journal.read([](const Recording& recording) { return recording.entries; });
    const auto isLate = [&] { return plan.limit.count() > 0 && wire::Clock::now() - start > plan.limit; };
    Film film(driver_, secrets_);
    Manner manner = plan.manner;
    manner.film = plan.trace == Trace::Off ? nullptr : &film;
    manner.cancelled = [&] { return isLate() || (plan.manner.cancelled && plan.manner.cancelled()); };

    json::object outcome{{"passed", true}};
    const auto failAt = [&](std::size_t at, const json::object& result) {
        outcome = {{"passed", false}, {"step", at + 1}, {"sentence", describeStep(entries[at].step)}};
        mergeInto(outcome, result);
        addEvidence(outcome, manner.evidence);
    };
    const json::object overdue =
        wire::failure("TIMEOUT", "the test took longer than its " + std::to_string(plan.limit.count()) +
                                     " ms. Give it a longer timeout");
    std::size_t at = plan.first;
    json::array stored;
    for (; at < std::min(plan.end, entries.size()); ++at) {
        if (!isLate() && (manner.cancelled() || (plan.beforeStep && !plan.beforeStep(at)))) {
            outcome = wire::failure("CANCELLED", "stopped before step " + std::to_string(at + 1));
            break;
        }
        json::object result = isLate() ? overdue : runStep(entries[at].step, at, manner);
        if (textAt(result, "reason") == "CANCELLED" && isLate())
            mergeInto(result, overdue);
        if (!flagAt(result, "passed"))
            nameSuccessor(result, entries[at], steps_);
        std::ranges::copy(arrayAt(result, "stored"), std::back_inserter(stored));
        if (manner.film)
            film.endStep(at);
        journal.append(actor, events::Replayed{at, result});
        if (!flagAt(result, "passed")) {
            failAt(at, result);
            break;
        }
    }
    if (plan.asTest && flagAt(outcome, "passed") && !entries.back().leavesDialog)
        if (const json::object last = verifyEnd(plan.manner.cancelled); !flagAt(last, "passed"))
            failAt(entries.size() - 1, last);
    outcome["steps"] = at - plan.first;
    outcome["ms"] = std::llround(millisecondsSince(start));
    if (!stored.empty())
        outcome["stored"] = std::move(stored);
    if (plan.trace == Trace::On || (plan.trace == Trace::OnFailure && !flagAt(outcome, "passed")))
        film.develop(journal, actor, appAnswersAfter(outcome));
    journal.append(actor, events::Noted{plan.asTest ? "run" : "replay", {{"result", outcome}}});
    return outcome;
}

void Replayer::addEvidence(json::object& failure, const fs::path& stem) {
    failure["output"] = secrets_.redact(driver_.outputTail());
    if (!appAnswersAfter(failure) || stem.empty())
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
