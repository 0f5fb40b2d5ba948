#pragma once

#include "formats/files/entry.h"

/// What every export of a test as a program must work out.
namespace reprise::source {

/// The names of the rules that each part of a step waives. A client makes each check by a call of its own.
struct Waivers {
    Strings ofAction;
    std::vector<Strings> ofChecks;
};
/// `next` is the step after it, if there is one.
Waivers waiversOf(const Step& step, const Step* next = nullptr);
Waivers waiversAt(const Test& test, std::size_t at);

/// The handlers to set up before the step at this position, or at the end. One that uses a remembered value
/// can be set up only once that is known.
using HandlersByStep = std::map<std::size_t, std::vector<Handler>>;
HandlersByStep handlersByStep(const Test& test);

} // namespace reprise::source
