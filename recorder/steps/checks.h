#pragma once
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Looks once, at all but a picture. Throws Failure unless the check holds now of this durable target.
/// Gives its element, if it has one. The rules in `without` are left out.
ElementPtr verifyCheck(const Check& check, const Target& target, const StrictRules& without = {});
void verifyClipboard(const Check& check);

} // namespace reprise::probe
