#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Gives the element the keyboard focus, and verifies that it has it.
Task<> focusElement(Job& job, const Element& element);
/// Sends keys to whatever has the focus in the element's window.
Task<> sendKeys(Job& job, const Element& element, std::vector<Key> keys);
/// Sends each of the named keys to the window that is in front at that moment.
Task<> pressKeys(Job& job, const std::string& names);

/// Types the text into whatever has the focus in the window that is in front at each moment.
Task<> typeAtCaret(Job& job, const QString& text);

/// Does `work` on the element while these keys are down. The app sees them go down and come up.
Task<> whileHolding(Job& job, const Element& element, const Strings& names,
                    const std::function<Task<>()>& work);

} // namespace reprise::probe
