#pragma once

#include "engine/log/journal.h"
#include "engine/run/values.h"

#include <deque>

namespace reprise {

/// The way by which steps join the recording. It notices when one uses a value that an earlier step made
/// appear, such as a new order's number, and has the recording remember that value instead. Thread-safe.
class Linker {
public:
    struct Joined {
        /// "3", or "3.1" for a check.
        std::string number;
        json::object step;
        /// A sentence, if this step has led to a link.
        std::string linked;
    };

    Linker(Journal& journal, Values& values) : journal_(journal), values_(values) {}

    /// Nothing if the recording is not open.
    std::optional<Joined> join(Entry entry);
    /// The probe has seen a new `value` in `target`, which `matches` finds there.
    void sight(const json::object& appeared);
    /// The recording has made this text unique, and the app still shows it as it was typed.
    void standsForUnique(const std::string& text);
    /// After a reset.
    void forget();

private:
    struct Sighting {
        json::object appeared;
        std::int64_t recording = 0;
        /// The step that it followed, with its values filled in and without its checks.
        std::size_t at = 0;
        json::object step;
    };

    json::object withKnownNames(json::object step) const;
    json::object essenceOf(json::object step) const;
    std::optional<std::size_t> sourceOf(const Sighting& sighting, const Recording& recording) const;
    std::string link(const Sighting& sighting, const std::string& actor);

    Journal& journal_;
    Values& values_;
    std::mutex mutex_;
    std::deque<Sighting> sightings_;
    std::vector<std::string> unique_;
};

} // namespace reprise
