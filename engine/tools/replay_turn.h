#pragma once

#include "engine/base/scope_guard.h"
#include "engine/record/person.h"

namespace reprise {

/// The turn of a call that replays steps. The person's input is not recorded while it lasts.
class ReplayTurn {
public:
    /// Refuses with BUSY.
    ReplayTurn(Turns& turns, Person& person, const Caller& caller, const std::string& doing)
        : tellsPersonAtEnd_([&person] { person.replayEnded(); }), turn_(turns.take(caller, doing, true)) {
        person.replayStarted();
    }

private:
    /// Declared first, so that it runs after the turn has been given back.
    ScopeGuard tellsPersonAtEnd_;
    ScopeGuard turn_;
};

} // namespace reprise
