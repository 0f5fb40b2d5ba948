#pragma once

#include "recorder/platform/web_engine.h"
#include "recorder/ui/element.h"

/// What steps and the other adapters need to know of web pages, and of what Reprise cannot see into.
namespace reprise::probe {

/// The one element that stands for a web view's page, and holds all of its elements.
Elements pageIn(QObject* view);

/// Whether a page that is shown is still loading.
bool isAnyPageLoading();

/// Throws if what the target names may be in a page that cannot be read now, so that it is not known to be
/// absent.
void requirePagesRead(const Target& target);

/// A line for each place in which the target may be shown, and that Reprise cannot see into.
QStringList opaquePlacesFor(const Target& target);

} // namespace reprise::probe
