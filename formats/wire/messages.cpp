#include "formats/wire/messages.h"

namespace reprise::wire {

void Amendments::add(Amendments later, std::size_t firstCheck) {
    if (later.target)
        target = std::move(later.target);
    if (later.to)
        to = std::move(later.to);
    checkTargets.resize(std::max(checkTargets.size(), firstCheck + later.checkTargets.size()));
    for (std::size_t index = 0; index < later.checkTargets.size(); ++index)
        if (later.checkTargets[index])
            checkTargets[firstCheck + index] = std::move(later.checkTargets[index]);
    if (!later.window.empty())
        window = std::move(later.window);
    if (later.icon)
        icon = later.icon;
    cameBeforeTimers = cameBeforeTimers || later.cameBeforeTimers;
    rejectedMainDialog = rejectedMainDialog || later.rejectedMainDialog;
    discardedChanges = discardedChanges || later.discardedChanges;
    if (later.passwordField)
        passwordField = std::move(later.passwordField);
    addFingerprints(fingerprints, later.fingerprints);
}

} // namespace reprise::wire
