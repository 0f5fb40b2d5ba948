#pragma once

#include "recorder/capture/reducer/wait_finder.h"
#include "recorder/ui/screen_state.h"
#include <set>

namespace reprise::probe {

/// Keeps how each element looks that a person might wait for, and tells what has changed since.
class Sights {
public:
    struct Changes {
        std::vector<capture::SeenChange> own;
        /// Of the elements in windows that have themselves come or gone.
        std::vector<capture::SeenChange> withWindow;
    };

    Changes update(const ScreenState& screen);
    /// Reads only these, straight from the app.
    std::vector<capture::SeenChange> update(const std::vector<capture::ElementId>& elements);

    /// Nothing if the element cannot be named for this wait.
    std::optional<Target> targetFor(const capture::FoundWait& found) const;
    /// Whether it is the dialog that takes all input now.
    bool isPendingDialog(capture::ElementId element) const;
    /// Forgets the elements that no longer exist, and gives them.
    std::vector<capture::ElementId> dropGone();

private:
    struct Sight {
        capture::ElementId id = capture::ElementId::None;
        ElementPtr element;
        Role role = Role::Label;
        Identity window;
        /// Made while it was shown, since a wait may be for its going.
        Target target;
        /// Its line in an outline, which changes whenever its appearance does.
        QString line;
        capture::Appearance appearance;
        int lastSeenAt = 0;
    };

    const Sight* sightOf(capture::ElementId element) const;
    static void noteAppearance(Sight& sight, const capture::Appearance& now,
                               std::vector<capture::SeenChange>& changes);

    std::map<Identity, Sight> sights_;
    std::set<Identity> windows_;
    std::uint64_t lastId_ = 0;
    int looks_ = 0;
};

} // namespace reprise::probe
