#pragma once

#include "recorder/ui/element.h"

/// Qt properties are only ever read, and none is read of a password field.
namespace reprise::probe {

/// Those that have a readable form, with long texts cut.
Parameters listProperties(Element& element);
/// By a name such as "maxLength", "font.bold" or "background.color". An enum comes as its keys. Throws
/// Failure.
QVariant readProperty(Element& element, const QString& path);

} // namespace reprise::probe
