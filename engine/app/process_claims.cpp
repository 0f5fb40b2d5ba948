#include "engine/app/process_claims.h"

#include "formats/codec/model_json.h"
#include "formats/steps/base/sentence.h"

#include <algorithm>

namespace reprise {
namespace {

/// For a survey that no step's timeout covers.
constexpr std::chrono::seconds briefSurveyTime{1};

} // namespace

ProcessClaims::ProcessClaims(const Processes& processes, const wire::Request& survey,
                             const Cancelled& cancelled) {
    std::optional<AppResponse> ofEnded;
    for (const ProcessPtr& process : processes) {
        AppResponse response = process->request(survey, cancelled);
        if (const auto* claim = response.readingAs<wire::Claim>()) {
            entries_.push_back({process, *claim, std::move(response.result)});
        } else if (response.isExcused) {
            isIncomplete_ = isIncomplete_ || !process->windows().empty();
        } else if (isAbsentOrExcused(response)) {
            ofEnded = std::move(response);
        } else {
            failure_ = std::move(response);
            return;
        }
    }
    // An app that has ended, and has no child left, tells how.
    if (processes.size() == 1 && ofEnded && ofEnded->result.exitCode)
        failure_ = std::move(ofEnded);
}

ProcessClaims::ProcessClaims(const Processes& processes, const Target& target,
                             std::chrono::milliseconds timeout, const Cancelled& cancelled)
    : ProcessClaims(processes, {wire::Survey{{expectStep({.target = target})}}, timeout}, cancelled) {}

bool ProcessClaims::isHolder(const Entry& entry) const {
    return entry.claim.matches > 0 && std::ranges::none_of(entries_, [&](const Entry& other) {
               return other.claim.matches > 0 && other.claim.fit > entry.claim.fit;
           });
}

Processes ProcessClaims::holders() const {
    Processes found;
    for (const Entry& entry : entries_)
        if (isHolder(entry))
            found.push_back(entry.process);
    return found;
}

int ProcessClaims::matches() const {
    int count = 0;
    for (const Entry& entry : entries_)
        count += isHolder(entry) ? entry.claim.matches : 0;
    return count;
}

bool ProcessClaims::canScrollToIt() const {
    return matches() == 0 && std::ranges::any_of(entries_, [](const Entry& entry) {
               return entry.claim.nearness == wire::Nearness::CanScrollToIt;
           });
}

bool ProcessClaims::isAmbiguous(const Target& target) const {
    return !target.nth && holders().size() > 1;
}

ProcessClaims::Place ProcessClaims::placeOf(const std::optional<Target>& target) const {
    if (target && target->nth) {
        Target own = *target;
        for (const Entry& entry : entries_) {
            if (!isHolder(entry))
                continue;
            if (own.nth <= entry.claim.matches)
                return {entry.process, own};
            own.nth = own.nth.value_or(1) - entry.claim.matches;
        }
    }
    const auto rank = [](const Entry& entry) {
        return std::tuple(entry.claim.matches > 0, entry.claim.fit, entry.claim.nearness,
                          entry.process->cameToFrontAt());
    };
    return {std::ranges::max_element(entries_, {}, rank)->process, target};
}

ProcessPtr ownerOfRef(const Processes& processes, const std::string& ref) {
    const auto found =
        std::ranges::find_if(processes, [&](const ProcessPtr& process) { return process->hasGivenOut(ref); });
    return found == processes.end() ? processes.front() : *found;
}

void makeUniqueAmong(const Processes& processes, const ProcessPtr& maker, Target& target) {
    const WindowKind kind = target.windowName().kind;
    if (kind != WindowKind::Window && kind != WindowKind::Dialog)
        return;
    // The maker is not asked, because its element may have gone with the step.
    const auto isOther = [&](const ProcessPtr& process) {
        return process != maker && !process->windows().empty();
    };
    const auto position = std::ranges::find(processes, maker);
    Processes older;
    Processes younger;
    std::copy_if(processes.begin(), position, std::back_inserter(older), isOther);
    std::copy_if(position, processes.end(), std::back_inserter(younger), isOther);
    const int before = ProcessClaims(older, target, briefSurveyTime, {}).matches();
    if (before > 0 || ProcessClaims(younger, target, briefSurveyTime, {}).matches() > 0)
        target.nth = before + target.nth.value_or(1);
}

AppResponse findInAll(const Processes& processes, const Target& target, const Cancelled& cancelled) {
    const ProcessClaims claims(processes, target, defaultTimeout, cancelled);
    if (const auto& failure = claims.failure())
        return *failure;
    if (claims.entries().empty())
        return processes.front()->request({wire::FindMatches{target}}, cancelled);
    const ProcessClaims::Place place = claims.placeOf(target);
    wire::Matches all;
    AppResponse response;
    for (const ProcessPtr& process :
         claims.isAmbiguous(target) ? claims.holders() : Processes{place.process}) {
        response = process->request({wire::FindMatches{place.target.value_or(target)}}, cancelled);
        const auto* found = response.readingAs<wire::Matches>();
        if (!found)
            return response;
        for (wire::Match match : found->matches) {
            match.n += all.count;
            makeUniqueAmong(processes, process, match.target);
            all.matches.push_back(std::move(match));
        }
        all.count += found->count;
    }
    response.reading = std::move(all);
    return response;
}

StepResult ambiguityAmong(const Processes& processes, const Target& target, const Cancelled& cancelled) {
    constexpr std::size_t mostHints = 6;
    const AppResponse response = findInAll(processes, target.withoutPart(), cancelled);
    const auto* found = response.readingAs<wire::Matches>();
    if (!found)
        return response.result;
    Strings hints;
    for (const wire::Match& match : found->matches)
        if (hints.size() < mostHints)
            hints.push_back(compactJson(toJsonValue(match.target)));
    return failedResult(Reason::Ambiguous,
                        std::to_string(found->count) + " elements match " +
                            describeTarget(target.withoutPart()) + ". Use one of these targets",
                        std::move(hints));
}

} // namespace reprise
