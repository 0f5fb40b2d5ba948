#pragma once

#include "engine/log/journal.h"
#include "engine/run/driver.h"
#include "engine/run/secrets.h"

#include <map>

namespace reprise {

/// What the app looked like at each step of a run. It is held in memory, barely packed, and costs real work
/// only if it is developed into events.
class Film {
public:
    Film(Driver& driver, Secrets& secrets)
        : driver_(driver), secrets_(secrets), outputSeen_(driver.outputBytes()) {}

    /// What the probe sent with an answer.
    void add(const Answer& answer);
    /// Everything added since the last call belongs to this step.
    void endStep(std::size_t at);
    /// Takes a last frame, if the app is there, and appends a `frame` event for each.
    void develop(Journal& journal, const std::string& actor, bool appAnswers);

private:
    Driver& driver_;
    Secrets& secrets_;
    std::size_t outputSeen_;
    json::object current_;
    std::map<std::size_t, json::object> frames_;
    std::size_t bytes_ = 0;
};

} // namespace reprise
