#pragma once

#include "engine/base/limits.h"
#include "engine/tools/test_source.h"
#include "formats/codec/codec.h"
#include "formats/model/check.h"
#include "formats/model/parameters.h"
#include "formats/model/step_place.h"

/// The arguments of each `op` of the `recording` tool. Steps are numbered from 1. The tool's one schema is
/// the union of these and can require no field, so each op checks for the fields that it needs as it runs.
namespace reprise::recording_op {

inline constexpr FieldSpec placeField{.about = R"(A step from 1, or "n.k" for check k of step n)",
                                      .least = 1};
inline constexpr FieldSpec stepNumberField{.least = 1};
inline constexpr FieldSpec seenRevisionField{.about = "A stale revision is refused"};
inline constexpr FieldSpec revisionField{.about = "A revision"};

struct Start {
    static constexpr const char* op = "start";
    bool reset = false;
    bool resume = false;

    static void fields(auto& self, auto& field) {
        field("reset", self.reset);
        field("resume", self.resume);
    }
};

struct Stop {
    static constexpr const char* op = "stop";

    static void fields(auto& /*self*/, auto& /*field*/) {}
};

struct List {
    static constexpr const char* op = "list";
    std::size_t from = 1;
    std::optional<std::size_t> to;
    std::optional<std::int64_t> at;
    /// True, or a number of milliseconds.
    std::variant<bool, std::int64_t> wait;
    std::optional<std::int64_t> rev;
    /// Asks for the JSON of step `from`, from this byte on. The entry of a step that is too large tells of
    /// it.
    std::optional<std::size_t> offset;

    static void fields(auto& self, auto& field) {
        field("from", self.from, stepNumberField);
        field("to", self.to, stepNumberField);
        field("at", self.at, revisionField);
        static_assert(longestWaitMs == 45'000, "The help below names it.");
        field("wait", self.wait, {.about = "Up to 45 s, until stopped or past rev"});
        field("rev", self.rev, seenRevisionField);
        field("offset", self.offset);
    }
};

struct History {
    static constexpr const char* op = "history";
    /// The last event to give, from 1. A reply's `earlier` gives the page before it.
    std::optional<std::size_t> to;

    static void fields(auto& self, auto& field) { field("to", self.to, stepNumberField); }
};

/// What every op that changes a step has.
struct AtStep {
    std::optional<StepNumber> n;
    /// The revision that the caller last saw.
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) {
        field("n", self.n, placeField);
        field("rev", self.rev, seenRevisionField);
    }
};

struct Insert : AtStep {
    static constexpr const char* op = "insert";
    /// Where `n` points decides whether it is a step or a check, so it stays JSON until then.
    std::optional<json::value> step;
    std::optional<json::value> check;

    static void fields(auto& self, auto& field) {
        AtStep::fields(self, field);
        field("step", self.step);
        field("check", self.check);
    }
};

struct Edit : AtStep {
    static constexpr const char* op = "edit";
    /// The fields to change, with null for one to remove.
    std::optional<json::value> step;
    std::optional<json::value> check;
    std::optional<std::string> say;

    static void fields(auto& self, auto& field) {
        AtStep::fields(self, field);
        field("step", self.step);
        field("check", self.check);
        field("say", self.say);
    }
};

struct Delete : AtStep {
    static constexpr const char* op = "delete";
    std::optional<std::size_t> to;

    static void fields(auto& self, auto& field) {
        AtStep::fields(self, field);
        field("to", self.to, stepNumberField);
    }
};

struct Move : AtStep {
    static constexpr const char* op = "move";
    std::optional<std::size_t> to;

    static void fields(auto& self, auto& field) {
        AtStep::fields(self, field);
        field("to", self.to, stepNumberField);
    }
};

struct Group : AtStep {
    static constexpr const char* op = "group";
    std::optional<std::size_t> to;
    std::optional<std::string> say;

    static void fields(auto& self, auto& field) {
        AtStep::fields(self, field);
        field("to", self.to, stepNumberField);
        field("say", self.say);
    }
};

struct Undo {
    static constexpr const char* op = "undo";
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) { field("rev", self.rev, seenRevisionField); }
};

struct Restore {
    static constexpr const char* op = "restore";
    std::optional<std::int64_t> at;
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) {
        field("at", self.at, revisionField);
        field("rev", self.rev, seenRevisionField);
    }
};

struct Replay {
    static constexpr const char* op = "replay";
    std::size_t from = 1;
    std::optional<std::size_t> to;
    /// By default it resets only for a replay from the first step.
    std::optional<bool> reset;

    static void fields(auto& self, auto& field) {
        field("from", self.from, stepNumberField);
        field("to", self.to, stepNumberField);
        field("reset", self.reset);
    }
};

struct Redo {
    static constexpr const char* op = "redo";
    std::optional<std::size_t> from;
    std::optional<std::int64_t> rev;
    /// The steps from there on stay, and new ones join before them.
    bool keep = false;

    static void fields(auto& self, auto& field) {
        field("from", self.from, stepNumberField);
        field("keep", self.keep);
        field("rev", self.rev, seenRevisionField);
    }
};

struct Load {
    static constexpr const char* op = "load";
    TestSource source;
    std::optional<std::int64_t> recording;
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) {
        field("name", self.source.name);
        field("path", self.source.path);
        field("test", self.source.test);
        field("recording", self.recording, {.about = "A log id", .least = 1});
        field("rev", self.rev, seenRevisionField);
    }
};

struct Set {
    static constexpr const char* op = "set";
    /// TestSettings, whose schema is left out of the list of tools for its size.
    std::optional<json::value> settings;
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) {
        field("settings", self.settings);
        field("rev", self.rev, seenRevisionField);
    }
};

struct Define : AtStep {
    static constexpr const char* op = "define";
    std::optional<std::size_t> to;
    std::optional<std::string> say;
    std::optional<std::string> name;
    Parameters params;

    static void fields(auto& self, auto& field) {
        AtStep::fields(self, field);
        field("to", self.to, stepNumberField);
        field("say", self.say);
        field("name", self.name);
        field("params", self.params);
    }
};

struct Unique : AtStep {
    static constexpr const char* op = "unique";
};

struct Unlink : AtStep {
    static constexpr const char* op = "unlink";
};

struct Repair {
    static constexpr const char* op = "repair";
    bool apply = false;
    bool acceptUnsure = false;
    std::chrono::milliseconds timeout = defaultTimeout;
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) {
        field("apply", self.apply);
        field("acceptUnsure", self.acceptUnsure);
        field("timeout", self.timeout, timeoutField);
        field("rev", self.rev, seenRevisionField);
    }
};

struct Prove {
    static constexpr const char* op = "prove";
    /// True for every proposed check, or the numbers of some. They are those of the last proof, if the
    /// recording has not changed since.
    std::variant<bool, std::vector<std::size_t>> accept;
    std::optional<std::chrono::milliseconds> budget;
    bool ignoreShown = false;
    std::optional<std::int64_t> rev;

    static void fields(auto& self, auto& field) {
        field("accept", self.accept);
        field("budget", self.budget, timeoutField);
        field("ignoreShown", self.ignoreShown);
        field("rev", self.rev, seenRevisionField);
    }
};

using Any = std::variant<Start, Stop, List, History, Insert, Edit, Delete, Move, Group, Undo, Restore, Replay,
                         Redo, Load, Set, Define, Unique, Unlink, Repair, Prove>;

struct OpChoice {
    std::string op = List::op;

    static void fields(auto& self, auto& field) { field("op", self.op, unlessEmpty); }
};

/// The arguments of a call of this op.
template <class Op>
json::object encode(const Op& op) {
    json::object arguments = toJsonObject(op);
    FieldWriter{arguments}(flattened, OpChoice{Op::op});
    return arguments;
}

Schema schema();
/// For arguments that fit the schema. An op ignores the fields of the others. With no `op` it is `list`.
Any decode(const json::value& arguments);

} // namespace reprise::recording_op
