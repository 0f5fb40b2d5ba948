#include "engine/tools/recording_pages.h"

#include "formats/base/text.h"
#include "formats/steps/step_json.h"

namespace reprise {
namespace {

/// The most steps or events on one page, unless the caller names a range of steps.
constexpr std::size_t usualPageLength = 500;
constexpr std::size_t longestSentenceOnPage = 4000;

LargeStep standInForStep(const ListedStep& listed, std::size_t bytes) {
    return {listed.n, listed.author, listed.step.kind().name,
            clipped(describeStep(listed.step), longestSentenceOnPage), bytes};
}

bool isInsideCharacter(const std::string& text, std::size_t at) {
    return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80;
}

LargeStep partOfStep(const ListedStep& listed, std::size_t offset) {
    const std::string whole = compactJson(toJsonValue(listed));
    if (offset >= whole.size() || isInsideCharacter(whole, offset))
        throw badInput("no part of step " + std::to_string(listed.n) + " starts at " +
                       std::to_string(offset) +
                       ". Start with 'offset' 0, and go on with each reply's 'nextOffset'.");
    // Quoting can double its length.
    std::size_t end = std::min(offset + largestPage / 2, whole.size());
    while (isInsideCharacter(whole, end))
        --end;
    LargeStep step = standInForStep(listed, whole.size());
    step.part = whole.substr(offset, end - offset);
    if (end < whole.size())
        step.nextOffset = end;
    return step;
}

} // namespace

StepPage pageOfSteps(const Recording& recording, const recording_op::List& op) {
    static_assert(largestPage == 1 << 20, "The message below names it.");
    std::size_t at = op.from - 1;
    if (op.offset) {
        requireStep(recording, at);
        return {{partOfStep(listSteps(recording, at, 1).front(), *op.offset)}};
    }
    const std::size_t end = std::min(op.to.value_or(at + usualPageLength), recording.entries.size());
    StepPage page;
    for (std::size_t used = 0; at < end; ++at) {
        ListedStep listed = std::move(listSteps(recording, at, 1).front());
        std::size_t bytes = compactJson(toJsonValue(listed)).size();
        if (bytes < largestPage) {
            page.steps.emplace_back(std::move(listed));
        } else {
            LargeStep large = standInForStep(listed, bytes);
            large.tooLarge = R"(A page holds 1 MB. Read this step in parts, from {"from":)" +
                             std::to_string(listed.n) + R"(,"offset":0}.)";
            bytes = compactJson(toJsonValue(large)).size();
            page.steps.emplace_back(std::move(large));
        }
        used += bytes + 1;
        if (used > largestPage) {
            page.steps.pop_back();
            break;
        }
    }
    if (at < recording.entries.size())
        page.next = at + 1;
    return page;
}

HistoryReply pageOfHistory(std::vector<HistoryItem> events, const recording_op::History& op) {
    HistoryReply reply{.earlier = std::min(op.to.value_or(events.size()), events.size())};
    for (std::size_t used = 0; reply.earlier > 0 && reply.events.size() < usualPageLength; --reply.earlier) {
        HistoryItem& event = events[reply.earlier - 1];
        event.what = clipped(event.what, longestSentenceOnPage);
        used += compactJson(toJsonValue(event)).size() + 1;
        if (used > largestPage)
            break;
        reply.events.push_back(std::move(event));
    }
    std::ranges::reverse(reply.events);
    return reply;
}

} // namespace reprise
