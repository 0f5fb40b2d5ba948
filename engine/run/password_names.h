#pragma once

#include "formats/model/fingerprint.h"

namespace reprise {

/// Whether a target is a password field, as far as that can be told without the app: by its role, else by the
/// role in its fingerprint, else by its name. "New password" is one, and "Password hint" is not.
bool isPasswordField(const Target& target, const Fingerprints& fingerprints);

} // namespace reprise
