#pragma once

#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Runs `look` with every rule of version 2. If it fails by a rule that `strictness` does not enforce, it
/// runs again without that rule, which `look` is told. Gives the failures that were let pass, and throws the
/// one that was not.
std::vector<Failure> lookLeniently(const Strictness& strictness,
                                   const std::function<void(const StrictRules& without)>& look);

/// The same for finding what a step acts on. The job hears of what was let pass.
ElementPtr findLeniently(Job& job, const std::function<ElementPtr()>& find);
/// The same for reading a value.
std::string readLeniently(Job& job, const std::function<std::string()>& read);

} // namespace reprise::probe
