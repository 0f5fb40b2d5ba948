#pragma once

#include "engine/log/event_log.h"
#include "formats/files/entry.h"

#include <map>

namespace reprise {

/// The effects that the log has for the steps of exported tests. A file keeps only their marks, or none if an
/// earlier Reprise wrote it.
class LoggedEffects {
public:
    /// A log that cannot be read counts as empty.
    explicit LoggedEffects(EventLog& log);

    /// The entries of this file, with the effects of each step whose action is as it was exported.
    std::vector<Entry> addTo(std::vector<Entry> entries, const std::string& file) const;

private:
    /// By file, the steps of its last export that had effects.
    std::map<std::string, std::vector<Entry>> exported_;
};

} // namespace reprise
