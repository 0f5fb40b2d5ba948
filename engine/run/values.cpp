#include "engine/run/values.h"

#include "engine/os/random.h"

namespace reprise {

Variables Values::all() const {
    Variables variables = driver_.variables();
    const std::lock_guard lock(mutex_);
    variables.insert(remembered_.begin(), remembered_.end());
    if (!runId_.empty())
        variables["run.id"] = runId_;
    return variables;
}

Variables Values::remembered() const {
    const std::lock_guard lock(mutex_);
    return remembered_;
}

void Values::remember(const std::string& name, const std::string& value) {
    const std::lock_guard lock(mutex_);
    remembered_[name] = value;
}

void Values::startRun(bool appIsNew) {
    const std::lock_guard lock(mutex_);
    remembered_.clear();
    runId_ = appIsNew ? "" : randomHex(4);
}

} // namespace reprise
