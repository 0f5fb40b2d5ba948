#pragma once

#include "recorder/ui/element.h"

/// Checks of all that a view or a container holds. Each throws Failure unless it holds now.
namespace reprise::probe {

/// For a view, or a part of one, whose model loads rows on demand. The failure has a remedy that loads more,
/// and this rule if only version 2 of the test file fails for it.
void requireAllRowsLoaded(const Element& element, std::optional<StrictRule> rule = std::nullopt);
/// What a `table` check and a `selection` check compare with.
TableRows tableOf(const Element& element);
Strings selectionOf(const Element& element);
void verifySelection(const Element& element, const Strings& expected);
/// The check's `table` and `outline`, if it has them.
void verifyContent(Element& element, const Check& check);
/// What the element shows in place of each of those two that does not hold.
wire::UpdatedCheck differingContent(Element& element, const Check& check);

} // namespace reprise::probe
