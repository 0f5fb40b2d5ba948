#include "engine/tools/reply_summaries.h"

#include "formats/base/text.h"
#include "formats/codec/model_json.h"
#include "formats/model/step_place.h"
#include "formats/reports/proof.h"

#include <boost/algorithm/string/erase.hpp>

namespace reprise {
namespace {

struct RecordedMarks {
    bool fragile = false;

    static void fields(auto& self, auto& field) { field("fragile", self.fragile); }
};

/// The fields of a step's reply that its summary uses.
struct SummedUpStep {
    bool passed = false;
    std::optional<StepNumber> n;
    Strings changed;
    Strings warnings;
    RecordedMarks recorded;

    static void fields(auto& self, auto& field) {
        field("passed", self.passed);
        field("n", self.n);
        field("changed", self.changed);
        field("warnings", self.warnings);
        field("recorded", self.recorded);
    }
};

std::string membersBesides(const json::object& object, const Strings& told) {
    json::object rest;
    for (const auto& member : object)
        if (std::ranges::count(told, std::string(member.key())) == 0)
            rest.insert(member);
    return rest.empty() ? "" : " " + compactJson(rest);
}

std::string verdictOfStep(const SummedUpStep& step, std::size_t position) {
    return (step.passed ? "ok" : "FAILED step " + std::to_string(position) + " of this call") +
           (step.n ? " n=" + compactJson(toJsonValue(*step.n)) : "") +
           (step.recorded.fragile ? " fragile" : "");
}

/// What has gone is no target for a next step, so the first such line stands for the others.
Strings changesInShort(const Strings& changed) {
    Strings lines;
    std::size_t gone = 0;
    for (const std::string& line : changed)
        if (!line.starts_with('-') || gone++ == 0)
            lines.push_back(line);
    if (gone > 1)
        lines.push_back("- " + std::to_string(gone - 1) + " more");
    return lines;
}

} // namespace

std::string summaryOfBatch(const json::object& reply) {
    if (!reply.contains("results"))
        return compactJson(reply);
    const json::array& results = reply.at("results").as_array();
    const auto steps = fromJson<std::vector<SummedUpStep>>(reply.at("results"));
    Strings lines;
    Strings lastWarnings;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const SummedUpStep& step = steps[at];
        // What the step before a failure has changed may be its cause.
        const bool isCurrent = at + 1 == steps.size() || !steps[at + 1].passed;
        const bool warnsAgain = !step.warnings.empty() && step.warnings == lastWarnings;
        Strings told{"passed", "n", "changed", "recorded", "ms"};
        if (!isCurrent)
            told.emplace_back("pending");
        if (warnsAgain)
            told.emplace_back("warnings");
        else if (!step.warnings.empty())
            lastWarnings = step.warnings;
        lines.push_back(verdictOfStep(step, at + 1) + (warnsAgain ? " same warnings" : "") +
                        membersBesides(results[at].as_object(), told));
        if (isCurrent)
            std::ranges::copy(changesInShort(step.changed), std::back_inserter(lines));
    }
    // The others repeat the step that failed.
    return joined(lines, "\n") + membersBesides(reply, {"results", "passed", "step", "reason", "message"});
}

std::string summaryOfProof(const json::object& reply) {
    const auto proof = fromJson<Proof>(reply);
    Strings lines{(proof.result.passed ? "proved" : "NOT PROVED") +
                  membersBesides(reply, {"proved", "passed", "unnoticed", "untried", "proposals", "runs",
                                         "recording", "state", "count"})};
    for (const UnnoticedStep& step : proof.unnoticed)
        lines.push_back("unnoticed step " + std::to_string(step.step) + ": " + step.sentence);
    std::size_t lastStep = 0;
    for (const ProposedCheck& proposal : proof.proposals) {
        if (std::exchange(lastStep, proposal.step) != proposal.step)
            lines.push_back("checks proposed after step " + std::to_string(proposal.step) + ":");
        lines.push_back(std::to_string(proposal.n) + (proposal.accepted ? " (accepted) " : " ") +
                        boost::erase_first_copy(proposal.sentence, "Check that "));
    }
    return joined(lines, "\n");
}

} // namespace reprise
