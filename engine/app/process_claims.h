#pragma once

#include "engine/app/driven_process.h"

namespace reprise {

/// What each process has of one aim, and so where a step or a read goes. The matches of all processes count
/// as those of one app would: the best fitting ones, and for `nth` those of the oldest process first.
class ProcessClaims {
public:
    struct Entry {
        ProcessPtr process;
        wire::Claim claim;
        /// The pending dialog, and what has changed.
        StepResult told;
    };

    /// A process, and the target as that one counts its own matches.
    struct Place {
        ProcessPtr process;
        std::optional<Target> target;
    };

    /// `survey` has a wire::Survey.
    ProcessClaims(const Processes& processes, const wire::Request& survey, const Cancelled& cancelled);
    ProcessClaims(const Processes& processes, const Target& target, std::chrono::milliseconds timeout,
                  const Cancelled& cancelled);

    /// Of a process that has crashed, is frozen, or shows what a handler is for.
    const std::optional<AppResponse>& failure() const { return failure_; }
    /// Of those that have answered, oldest first.
    const std::vector<Entry>& entries() const { return entries_; }
    /// Some process shows windows, and cannot be asked about them.
    bool isIncomplete() const { return isIncomplete_; }

    /// Those that have a best fitting match.
    Processes holders() const;
    int matches() const;
    /// Nothing matches, and some process can make the match by scrolling a view.
    bool canScrollToIt() const;
    bool isAmbiguous(const Target& target) const;
    /// The process with the match. With none, or for an aim that is no target, the one that comes nearest and
    /// is most in front. There must be an entry.
    Place placeOf(const std::optional<Target>& target) const;

private:
    bool isHolder(const Entry& entry) const;

    std::vector<Entry> entries_;
    std::optional<AppResponse> failure_;
    bool isIncomplete_ = false;
};

/// The process that has given out the ref. For any other, the oldest, which refuses a stale one.
ProcessPtr ownerOfRef(const Processes& processes, const std::string& ref);

/// Makes a target that one process has made hold among all. It gains an `nth` only where another process has
/// the same in a window of the same title.
void makeUniqueAmong(const Processes& processes, const ProcessPtr& maker, Target& target);

/// The elements that match in all processes, as a wire::Matches.
AppResponse findInAll(const Processes& processes, const Target& target, const Cancelled& cancelled);
/// The failure of a target that matches in several processes.
StepResult ambiguityAmong(const Processes& processes, const Target& target, const Cancelled& cancelled);

} // namespace reprise
