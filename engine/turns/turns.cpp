#include "engine/turns/turns.h"

#include "engine/system/process_id.h"
#include "formats/refusal.h"
#include "formats/text.h"

namespace reprise {

Turns::Turn::~Turn() {
    const std::lock_guard lock(turns_.mutex_);
    turns_.holder_.clear();
    turns_.replaying_ = false;
}

Turns::Turn Turns::take(const std::string& actor, const std::string& doing, bool replays) {
    const std::lock_guard lock(mutex_);
    if (!holder_.empty())
        throw busy("leased by " + holder_ + ". Try again when that call has ended.");
    holder_ = actor + " since " + localTime(wallClock(), "%T") + ", for one call of " + doing;
    replaying_ = replays;
    return Turn(*this);
}

bool Turns::isFree() const {
    const std::lock_guard lock(mutex_);
    return holder_.empty();
}

bool Turns::isReplaying() const {
    const std::lock_guard lock(mutex_);
    return replaying_;
}

} // namespace reprise
