#pragma once

#include "engine/tools/recording_ops.h"
#include "engine/tools/recording_replies.h"

/// Cuts a recording's steps and events into pages that fit a reply.
namespace reprise {

/// The most bytes of JSON on one page.
constexpr std::size_t largestPage = std::size_t{1} << 20;

/// The steps that `op` asks for, as far as they fit. Throws Refusal for an `offset` that leads nowhere.
StepPage pageOfSteps(const Recording& recording, const recording_op::List& op);
/// The newest of the events that `op` asks for, as far as they fit.
HistoryReply pageOfHistory(std::vector<HistoryItem> events, const recording_op::History& op);

} // namespace reprise
