#pragma once

#include "formats/wire/successors.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Whether it shows one of its children at a time.
bool isStackOfPages(const Element& element);

/// What a person can use now to bring another page to the front: tabs, the headings of a tool box, and a list
/// or a row of exclusive buttons that has one entry for each page of a stack.
std::vector<wire::PageSwitch> pageSwitches();

} // namespace reprise::probe
