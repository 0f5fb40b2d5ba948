#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

/// Who did something. `Runner` is `reprise test`, and `Host` is Reprise by itself.
BOOST_DEFINE_ENUM_CLASS(Actor, Agent, Person, Runner, Host)

} // namespace reprise
