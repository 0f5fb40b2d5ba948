#pragma once

#include "engine/log/journal.h"
#include "engine/run/secrets.h"
#include "engine/run/values.h"

#include <deque>

namespace reprise {

/// Adds steps to the recording. It notices when one uses a value that an earlier step made appear, such as a
/// new order's number, and has the recording remember that value instead. Thread-safe.
class Linker {
public:
    struct Joined {
        StepPlace place;
        /// As it was recorded. For a check that was added to the last step, that check alone.
        Step step;
        /// A sentence, if this step has led to a link.
        std::string linked;
    };

    Linker(Journal& journal, Values& values, const Secrets& secrets)
        : journal_(journal), values_(values), secrets_(secrets) {}

    /// Nothing if the recording is not open.
    std::optional<Joined> join(Entry entry);
    /// The value is taken to have come from the last of the recording's steps so far.
    void noteNewValue(const wire::ValueAppeared& appeared);
    /// The recording has made this text unique, and the app still shows it as it was typed.
    void noteUniqueText(const std::string& text);
    /// After a reset, the app shows none of those values any more.
    void forget();

private:
    struct NewValue {
        wire::ValueAppeared appeared;
        std::int64_t recording = 0;
        /// The step that it followed: where that stood then, and its plainAction.
        std::size_t at = 0;
        Action action;
    };

    Step withKnownNames(Step step) const;
    /// An action that would show a secret all the same becomes a gap. Throws Refusal for such a check.
    Entry withSecretsNamed(Entry entry) const;
    /// The step's action with every remembered value filled in, which no later link or edit of its checks
    /// changes.
    Step plainAction(const Step& step) const;
    std::optional<std::size_t> positionOfSource(const NewValue& value, const Recording& recording) const;
    bool canBeReadAgain(const NewValue& value, std::span<const Entry> stepsUpToSource) const;
    struct Link {
        /// Its last entry is the step that has just joined.
        events::Rewritten change;
        /// For the user.
        std::string sentence;
    };
    /// Nothing if the value cannot be linked.
    std::optional<Link> link(const NewValue& value, Actor actor);

    Journal& journal_;
    Values& values_;
    const Secrets& secrets_;
    std::mutex mutex_;
    std::deque<NewValue> newValues_;
    Strings uniqueTexts_;
};

} // namespace reprise
