#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

/// The icon of a message box.
BOOST_DEFINE_ENUM_CLASS(MessageKind, Information, Warning, Critical, Question)

} // namespace reprise
