#pragma once

#include "recorder/ui/element.h"

namespace reprise::probe {

/// A closing `*` in the pattern matches a prefix.
bool titleMatches(const QString& pattern, const QString& title);
/// The shown windows that a `window` value names; all of them for an empty one.
Elements windowsNamed(const WindowName& window);
/// The front one of those. Throws Failure if there is none.
ElementPtr locateWindow(const std::string& window);
/// The dialog that an `answer` step addresses: the one that asks something, else the front one, else null.
ElementPtr dialogToAnswer();

/// The shown elements that a target names, leaving aside its `nth`, `row`, `item` and `column`.
Elements matchesOf(const Target& target);
/// Ranks those, which must not be none, against the matches in another process, as `locate` would if all
/// were in one. Higher is better.
int fitOfMatches(const Target& target, const Elements& matches);

/// Whether the target's name would match an element that is called this.
bool nameMatches(const Target& target, const QString& name);
/// Whether the element is inside the target's `scope`, or is the innermost container of that.
bool isInScopeOf(const Target& target, const Element& element);
/// The one element that a durable target names. Throws a Failure that helps to mend the target.
ElementPtr locate(const Target& target);
/// Null where `locate` would throw.
ElementPtr locateIfThere(const Target& target);

} // namespace reprise::probe
