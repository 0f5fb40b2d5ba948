#include "engine/repair/mender.h"

#include "formats/fingerprint.h"
#include "formats/steps/sentence.h"
#include "formats/text.h"
#include "formats/wire.h"

#include <algorithm>

namespace reprise {
namespace {

using namespace std::chrono_literals;

// Once a test is known to be broken, a target is waited for this long before a successor is looked for. With
// none, it still gets its whole time.
constexpr auto glance = 600ms;
constexpr int mostMendsOfOnePart = 8;

json::object withRepairs(json::object step, const std::vector<Repair>& repairs, const std::string& file,
                         std::size_t at) {
    json::value whole = std::move(step);
    for (const auto& repair : repairs)
        if (repair.file == file && repair.at == at)
            whole.at_pointer(repair.pointer) = repair.after;
    return std::move(whole.get_object());
}

/// One pass over the steps, which either looks for repairs or proves them.
class Pass {
public:
    Pass(Proposal& proposal, StepRunner& steps, const Manner& manner, bool proving)
        : proposal_(proposal), steps_(steps), manner_(manner), proving_(proving) {
        manner_.describe = proving;
        manner_.inDomainStep = [this](const DomainStep& definition, std::size_t at, const Entry& entry,
                                      const Manner::Run& run) {
            return play(entry, definition.file, at, run);
        };
    }

    json::object run(const std::vector<Entry>& entries) {
        const Manner::Run run = [&](const json::object& step) -> StepOutcome {
            try {
                return steps_.run(step, manner_);
            } catch (const Refusal& refusal) {
                return {wire::failure(refusal.reason(), refusal.what())};
            }
        };
        for (std::size_t at = 0; at < entries.size(); ++at) {
            json::object result = play(entries[at], {}, at, run).result;
            if (flagAt(result, "passed"))
                continue;
            result.erase("choices");
            nameFailedCheck(result, entries[at].step, std::to_string(at + 1));
            mergeInto(result, {{"step", at + 1}, {"sentence", describeStep(entries[at].step)}});
            return result;
        }
        if (unproved_)
            return wire::failure("UNPROVED", "no check follows the last repaired step, so nothing shows that "
                                             "its successor is right. Add a check");
        return {{"passed", true}};
    }

private:
    StepOutcome play(Entry entry, const std::string& file, std::size_t at, const Manner::Run& run) {
        const json::object recorded = entry.step;
        entry.step = withRepairs(entry.step, proposal_.repairs, file, at);
        if (proving_) {
            unproved_ = unproved_ || entry.step != recorded;
            StepOutcome outcome = run(entry.step);
            addFingerprints(proposal_.fingerprints[file], outcome.fingerprints);
            // Whatever button is pressed, its dialog goes.
            unproved_ = unproved_ &&
                        std::ranges::none_of(arrayAt(entry.step, "checks"), [](const json::value& check) {
                            return flagAt(check.as_object(), "shown", true) ||
                                   textAt(objectAt(check.as_object(), "target"), "role") != "dialog";
                        });
            return outcome;
        }
        // The action and each check run alone, so that mending a check never repeats input.
        StepOutcome outcome{{{"passed", true}}};
        if (entry.step.contains("action"))
            outcome = playPart(entry, std::nullopt, file, at, run);
        for (std::size_t check = 0;
             flagAt(outcome.result, "passed") && check < arrayAt(entry.step, "checks").size(); ++check) {
            followEarlierRepair(entry, check, file, at);
            outcome.result = playPart(entry, check, file, at, run).result;
            if (!flagAt(outcome.result, "passed"))
                outcome.result["checking"] = check;
        }
        return outcome;
    }

    StepOutcome playPart(Entry& entry, std::optional<std::size_t> check, const std::string& file,
                         std::size_t at, const Manner::Run& run) {
        bool hurried = !proposal_.repairs.empty() && textAt(entry.step, "action") != "do" &&
                       !entry.step.contains("alias");
        for (int mends = 0;;) {
            StepOutcome outcome = run(partOf(entry.step, check, hurried));
            const json::object& result = outcome.result;
            if (flagAt(result, "passed"))
                return outcome;
            if (const auto mend = mends++ < mostMendsOfOnePart ? successorFor(entry, result, check, steps_)
                                                               : std::nullopt) {
                keep(*mend, entry, file, at);
                hurried = true;
            } else if (!std::exchange(hurried, false) ||
                       (flagAt(result, "delivered") && !result.contains("choices"))) {
                return outcome;
            }
        }
    }

    static json::object partOf(const json::object& step, std::optional<std::size_t> check, bool hurried) {
        json::object part = step;
        part.erase("checks");
        if (check) {
            json::object alone = arrayAt(step, "checks").at(*check).as_object();
            if (hurried || step.contains("timeout"))
                alone["timeout"] =
                    hurried ? glance.count() : numberAt(alone, "timeout", numberAt(step, "timeout"));
            return {{"checks", json::array(1, alone)}};
        }
        if (hurried)
            part["glance"] = glance.count();
        return part;
    }

    /// A check that expects a name follows only where an earlier step has led. "Is not shown" must, or it
    /// would hold for ever of a name that is gone.
    void followEarlierRepair(Entry& entry, std::size_t check, const std::string& file, std::size_t at) {
        const json::object given = arrayAt(entry.step, "checks")[check].as_object();
        const auto earlier =
            std::ranges::find(proposal_.repairs, json::value(objectAt(given, "target")), &Repair::before);
        if (expectsItsName(given) && earlier != proposal_.repairs.end())
            keep({"/checks/" + std::to_string(check) + "/target", earlier->before, earlier->after}, entry,
                 file, at);
    }

    void keep(const Mend& mend, Entry& entry, const std::string& file, std::size_t at) {
        const auto same = std::ranges::find_if(proposal_.repairs, [&](const Repair& repair) {
            return repair.file == file && repair.at == at && repair.pointer == mend.pointer;
        });
        if (same == proposal_.repairs.end())
            proposal_.repairs.push_back({mend, file, at});
        else
            same->after = mend.after;
        // A view's columns keep their fingerprints under its new name.
        if (mend.before.is_object() && mend.after.is_object())
            for (const auto& known : json::object(entry.fingerprints))
                if (const std::string stem = columnKey(mend.before.get_object(), "");
                    known.key().starts_with(stem))
                    entry.fingerprints[columnKey(mend.after.get_object(),
                                                 std::string(known.key().substr(stem.size())))] =
                        known.value();
        entry.step = withRepairs(entry.step, proposal_.repairs, file, at);
    }

    Proposal& proposal_;
    StepRunner& steps_;
    Manner manner_;
    bool proving_;
    bool unproved_ = false;
};

} // namespace

Proposal proposeRepairs(const std::vector<Entry>& entries, StepRunner& steps, Replayer& replayer,
                        const std::function<json::object()>& reset, const Manner& manner) {
    Proposal proposal;
    for (const bool proving : {false, true}) {
        proposal.result = reset();
        if (flagAt(proposal.result, "passed"))
            proposal.result = Pass(proposal, steps, manner, proving).run(entries);
        if (flagAt(proposal.result, "passed") && !entries.back().leavesDialog)
            proposal.result = replayer.verifyEnd(manner.cancelled);
        if (!flagAt(proposal.result, "passed"))
            proposal.repairs.clear();
        if (proposal.repairs.empty())
            break;
    }
    return proposal;
}

std::vector<Entry> repaired(std::vector<Entry> entries, const Proposal& proposal, const std::string& file) {
    const auto taken = proposal.fingerprints.find(file);
    for (std::size_t at = 0; at < entries.size(); ++at) {
        Entry& entry = entries[at];
        entry.step = withRepairs(entry.step, proposal.repairs, file, at);
        if (taken != proposal.fingerprints.end())
            mergeInto(entry.fingerprints, fingerprintsFor(entry.step, taken->second));
    }
    return entries;
}

events::Rewritten repairEvent(const std::vector<Entry>& entries, const Proposal& proposal) {
    std::vector<std::string> sentences;
    for (const auto& repair : describeRepairs(proposal))
        sentences.push_back(textAt(repair.as_object(), "sentence"));
    return {0, entries.size(), repaired(entries, proposal), "repaired",
            "repaired " + counted(sentences.size(), "target") + ": " + clipped(joined(sentences, "; "), 400)};
}

json::array describeRepairs(const Proposal& proposal) {
    const auto words = [](const json::value& value) {
        return value.is_object() ? describeTarget(value.get_object())
                                 : inQuotes(joined(textsAt({{"path", value}}, "path"), " › "));
    };
    json::array list;
    for (const auto& repair : proposal.repairs) {
        json::object item{{"n", repair.at + 1},
                          {"field", repair.pointer},
                          {"before", repair.before},
                          {"after", repair.after}};
        const bool differs = words(repair.before) != words(repair.after);
        item["sentence"] = differs ? words(repair.before) + " is now " + words(repair.after)
                                   : words(repair.before) + " has moved";
        if (!repair.file.empty())
            item["file"] = repair.file;
        list.push_back(std::move(item));
    }
    return list;
}

} // namespace reprise
