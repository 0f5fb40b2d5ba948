#pragma once

#include "engine/log/recording.h"

/// Recordings and their events as callers see them.
namespace reprise {

struct ListedStep {
    /// From 1.
    std::size_t n = 0;
    Actor author = Actor::Agent;
    Step step;
    /// The sentences of its groups, outermost first.
    std::string group;
    /// Of its last replay.
    std::optional<StepResult> result;

    static void fields(auto& self, auto& field) {
        field("n", self.n);
        field("author", self.author);
        field(flattened, self.step);
        field("group", self.group, unlessEmpty);
        field("result", self.result);
    }
    bool operator==(const ListedStep&) const = default;
};

/// Who did what.
struct HistoryItem {
    std::int64_t seq = 0;
    /// The revision after it.
    std::int64_t rev = 0;
    /// ISO 8601.
    std::string time;
    Actor actor = Actor::Agent;
    std::string kind;
    std::string what;
    /// It changed the steps.
    bool edit = false;

    static void fields(auto& self, auto& field) {
        field("seq", self.seq);
        field("rev", self.rev);
        field("time", self.time);
        field("actor", self.actor);
        field("kind", self.kind);
        field("what", self.what);
        field("edit", self.edit);
    }
    bool operator==(const HistoryItem&) const = default;
};

std::vector<ListedStep> listSteps(const Recording& recording, std::size_t first = 0,
                                  std::size_t most = SIZE_MAX);
/// Oldest first.
std::vector<HistoryItem> listHistory(std::span<const Event> events);

/// Whether it holds work that no file does and that nobody has finished.
bool isUnfinished(const Recording& recording);

} // namespace reprise
