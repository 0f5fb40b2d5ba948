#pragma once

#include "engine/os/environment.h"
#include "formats/files/ledger.h"

namespace reprise {

/// The claim of this process as a `lease run`. Two runs by one owner are two claims, and the lease outlasts
/// whichever of this process and the keeper of its command dies first.
Claim claimOfRun(Claim claim, const std::string& keeper);

/// Tell a command which runs it is inside, even in a PID namespace from which it cannot see them.
Environment variablesOfRun();

/// A `lease run` holds its lease until all inside it has ended. This throws Refusal if this process would
/// therefore wait for ever with this claim.
void refuseWaitForItself(const Ledger& ledger, const std::string& name, const Claim& claim);

} // namespace reprise
