#pragma once

#include "engine/log/history.h"
#include "engine/repair/proposal.h"
#include "formats/reports/proof.h"

/// What the ops of the `recording` tool answer.
namespace reprise {

BOOST_DEFINE_ENUM_CLASS(RecordingState, Idle, Recording, Replaying, Stopped)

struct RecordingSummary {
    std::int64_t id = 0;
    RecordingState state = RecordingState::Idle;
    std::int64_t rev = 0;
    std::size_t count = 0;

    static void fields(auto& self, auto& field) {
        field("recording", self.id);
        field("state", self.state);
        field("rev", self.rev);
        field("count", self.count);
    }
};

/// A result if the reset has failed.
using StartReply = std::variant<RecordingSummary, StepResult>;

struct ListReply {
    RecordingSummary summary;
    std::vector<ListedStep> steps;
    /// The number of the first step of the next page.
    std::optional<std::size_t> next;
    std::string waiting;

    static void fields(auto& self, auto& field) {
        field(flattened, self.summary);
        field("steps", self.steps);
        field("next", self.next);
        field("waiting", self.waiting, unlessEmpty);
    }
};

struct HistoryReply {
    RecordingSummary summary;
    /// How many older events are left out.
    std::size_t earlier = 0;
    std::vector<HistoryItem> events;

    static void fields(auto& self, auto& field) {
        field(flattened, self.summary);
        field("earlier", self.earlier, unlessEmpty);
        field("events", self.events);
    }
};

struct DefineReply {
    /// The new domain step's name and file.
    std::string step;
    std::string path;
    RecordingSummary summary;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("path", self.path);
        field(flattened, self.summary);
    }
};

struct RedoReply {
    RunResult result;
    /// Only if the replay has passed, so that recording goes on.
    std::optional<RecordingSummary> summary;

    static void fields(auto& self, auto& field) {
        field(flattened, self.result);
        field(flattened, self.summary);
    }
};

struct RepairReply {
    RunResult result;
    /// If the test still fails, these are the repairs up to there.
    std::vector<RepairInfo> repairs;
    bool applied = false;
    /// How many repairs of a test that passes with them are not sure.
    std::size_t unsure = 0;
    RecordingSummary summary;

    static void fields(auto& self, auto& field) {
        field(flattened, self.result);
        field("repairs", self.repairs);
        field("applied", self.applied);
        field("unsure", self.unsure, unlessEmpty);
        field(flattened, self.summary);
    }
};

struct ProveReply {
    Proof proof;
    RecordingSummary summary;

    static void fields(auto& self, auto& field) {
        field(flattened, self.proof);
        field(flattened, self.summary);
    }
};

} // namespace reprise
