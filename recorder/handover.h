#pragma once

#include <optional>
#include <string>
#include <vector>

namespace reprise::probe {

/// What the host has given the app's first probe, and each probe passes on to the next as the app restarts
/// itself.
struct Handover {
    std::string socket;
    std::string refPrefix;
    /// As wire::pluginsVariable has them.
    std::string plugins;
    /// As wire::entriesVariable has them.
    std::string entries;
    std::string program;
    /// How many probes came before this one.
    int generation = 0;
    std::int64_t firstPid = 0;
    /// As wire::childrenVariable has it.
    std::string children;
    bool isChild = false;

    /// Takes it from the probe of an earlier QApplication, or out of the environment. Either way the
    /// environment is then without the probe, so that the app's children are too. Nothing if there is no
    /// host.
    static std::optional<Handover> take();
    /// Has the next QApplication of this process, or the app's successor, get a probe too. If the app's
    /// children are driven, it puts the probe back into the environment for them.
    void passOn() const;
    /// The host has gone, so nothing is passed on.
    static void cancel();

    /// A child that draws offscreen, beside an app that does not, shows nothing to a person.
    bool isUnseenChild() const;
    std::string address() const;
    std::string faultFile() const;
    /// It differs in each generation, so that an old ref cannot name a new element.
    std::string ownRefPrefix() const;
};

} // namespace reprise::probe
