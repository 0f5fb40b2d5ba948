#pragma once

#include <string>

/// Resources, and the owners of leases, are named by one line of text.
namespace reprise {

/// Throws Refusal that names `what`.
void requireName(const std::string& name, const std::string& what);
/// Makes such a name of a test's name, which may be any text.
std::string ownerNameFor(const std::string& test);

} // namespace reprise
