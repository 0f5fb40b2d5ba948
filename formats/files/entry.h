#pragma once

#include "formats/base/shared_list.h"
#include "formats/files/test_header.h"
#include "formats/model/actor.h"
#include "formats/steps/step.h"

#include <span>

namespace reprise {

struct Group {
    /// Tells apart neighbouring groups that say the same.
    std::int64_t id = 0;
    std::string say;

    static void fields(auto& self, auto& field) {
        field("id", self.id);
        field("say", self.say);
    }
    bool operator==(const Group&) const = default;
};

/// One step in a recording or a test. Steps are a flat list; neighbours that share a group form it.
struct Entry {
    Step step;
    Actor author = Actor::Agent;
    /// Outermost first.
    std::vector<Group> groups;
    /// The step left a dialog open, so a test that ends here expects one.
    bool leavesDialog = false;
    /// The plugins that carry the step out.
    Strings plugins;
    Fingerprints fingerprints;
    /// What changed on screen until the next step began, as lines of an outline after +, - or ~.
    Strings effects;
    /// The person's gesture as it was made, where `step` says what it meant.
    std::vector<Step> literal;
    /// The `seq` of the event that tells what the app showed after the step.
    std::optional<std::int64_t> screen;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("author", self.author);
        field("groups", self.groups, unlessEmpty);
        field("leavesDialog", self.leavesDialog, unlessEmpty);
        field("plugins", self.plugins, unlessEmpty);
        field("fingerprints", self.fingerprints, unlessEmpty);
        field("effects", self.effects, unlessEmpty);
        field("literal", self.literal, unlessEmpty);
        field("screen", self.screen);
    }
    bool operator==(const Entry&) const = default;
};

struct Test {
    TestHeader header;
    SharedList<Entry> entries;

    bool endsInDialog() const { return !entries.empty() && entries.back().leavesDialog; }
};

/// The key under which a file's fingerprints keep the effects of steps like this one.
std::string effectsKey(const Step& step);
/// Those of `all` that this step can use.
Fingerprints fingerprintsFor(const Step& step, const Fingerprints& all);
/// Those that any of these steps can use, and the marks of their effects, as a file holds them.
Fingerprints fingerprintsOf(std::span<const Entry> entries);
/// The inverse: gives each entry those of a file's that it can use.
void shareOutFingerprints(std::span<Entry> entries, const Fingerprints& all);

} // namespace reprise
