#pragma once

#include "engine/app/driver.h"
#include "engine/leases/app_lease.h"
#include "engine/leases/claim_status.h"
#include "engine/tools/recording_replies.h"

/// The reply of `session info`.
namespace reprise {

/// This reply has its own names for two of the fields.
struct RecordingInfo : RecordingSummary {
    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("state", self.state);
        field("rev", self.rev);
        field("steps", self.count);
    }
};

/// A plugin without its steps and hooks, which `vocabulary` lists.
struct PluginStatus : PluginInfo {
    static void fields(auto& self, auto& field) { statusFields(self, field); }
};

BOOST_DEFINE_ENUM_CLASS(PersonActivity, Idle, Recording, Picking)

/// What a dead host of the same app left behind.
struct UnfinishedRecording {
    std::int64_t recording = 0;
    std::size_t steps = 0;
    std::string hint;

    static void fields(auto& self, auto& field) {
        field("recording", self.recording);
        field("steps", self.steps);
        field("hint", self.hint);
    }
};

struct SessionInfo {
    std::string reprise;
    AppInfo app;
    bool fresh = false;
    std::string runDir;
    std::string testsDir;
    RecordingInfo recording;
    std::string runId;
    Variables values;
    std::vector<PluginStatus> plugins;
    /// The outer optional is always set, so that having no lease is written as null and not left out.
    std::optional<std::optional<AppLease>> lease;
    std::optional<OrderedMap<OwnerClaims>> owners;
    /// Why the lease store could not be read.
    std::string ownersUnknown;
    std::string unseen;
    bool palette = false;
    std::optional<PersonActivity> person;
    /// How many of the person's inputs have had each outcome.
    std::map<std::string, int> input;
    std::optional<UnfinishedRecording> unfinished;

    static void fields(auto& self, auto& field) {
        field("reprise", self.reprise);
        field("app", self.app);
        field("fresh", self.fresh);
        field("runDir", self.runDir);
        field("testsDir", self.testsDir);
        field("recording", self.recording);
        field("runId", self.runId);
        field("values", self.values);
        field("plugins", self.plugins);
        field("lease", self.lease);
        field("owners", self.owners);
        field("ownersUnknown", self.ownersUnknown, unlessEmpty);
        field("unseen", self.unseen, unlessEmpty);
        field("palette", self.palette);
        field("person", self.person);
        field("input", self.input, unlessEmpty);
        field("unfinished", self.unfinished);
    }
};

} // namespace reprise
