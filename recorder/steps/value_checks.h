#pragma once

#include "recorder/ui/element.h"

/// Checks of a number and of properties. Each throws Failure unless it holds now.
namespace reprise::probe {

/// The number is the only one in the element's text, or in what `pattern` finds there.
void verifyNumber(const Element& element, const Bounds<double>& expected,
                  const std::optional<std::string>& pattern);
/// Nothing unless it shows exactly one.
std::optional<double> numberShownBy(const Element& element);
void verifyProperties(Element& element, const Parameters& expected);

} // namespace reprise::probe
