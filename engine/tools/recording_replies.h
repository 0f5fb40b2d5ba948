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

struct StartedReply {
    RecordingSummary summary;
    /// Why no person can show steps, if none can.
    std::string note;

    static void fields(auto& self, auto& field) {
        field(flattened, self.summary);
        field("note", self.note, unlessEmpty);
    }
};

/// A result if the reset has failed.
using StartReply = std::variant<StartedReply, StepResult>;

/// Stands for a step that does not fit on a page.
struct LargeStep {
    std::size_t n = 0;
    Actor author = Actor::Agent;
    std::string action;
    std::string sentence;
    /// The length of its JSON.
    std::size_t bytes = 0;
    /// How to read it, or else the piece of its JSON that was asked for.
    std::string tooLarge;
    std::optional<std::string> part;
    std::optional<std::size_t> nextOffset;

    static void fields(auto& self, auto& field) {
        field("n", self.n);
        field("author", self.author);
        field("action", self.action);
        field("sentence", self.sentence);
        field("bytes", self.bytes);
        field("tooLarge", self.tooLarge, unlessEmpty);
        field("part", self.part);
        field("nextOffset", self.nextOffset);
    }
};

struct StepPage {
    std::vector<std::variant<ListedStep, LargeStep>> steps;
    /// The number of the first step of the next page.
    std::optional<std::size_t> next;

    static void fields(auto& self, auto& field) {
        field("steps", self.steps);
        field("next", self.next);
    }
};

struct ListReply {
    RecordingSummary summary;
    StepPage page;
    std::string waiting;

    static void fields(auto& self, auto& field) {
        field(flattened, self.summary);
        field(flattened, self.page);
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
