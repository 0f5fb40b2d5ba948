#include "formats/steps/handler.h"

namespace reprise {

void Handler::validate() const {
    if (when.ref)
        throw badInput("a 'ref' lasts only as long as its element. Give 'when' a role and a name.");
    for (const Step& step : steps)
        if (const auto fault = whyNotDurable(step))
            throw badInput(fault->message);
}

} // namespace reprise
