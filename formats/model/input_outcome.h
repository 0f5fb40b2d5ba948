#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

/// What has become of a press of a button or a key, or of a turn of the wheel. docs/palette.md tells each.
BOOST_DEFINE_ENUM_CLASS(InputOutcome,
                        // It is a step or a part of one, which may still be a draft.
                        Recorded,
                        // It is in a menu, a combo's list or a file dialog, whose result is recorded.
                        PartOfChoice,
                        // It was no input, or it ended a press that has an outcome of its own.
                        NothingNew,
                        // From here on it is no step, for the reason that the name gives.
                        ModifierKey, DisabledElement,
                        // Every step scrolls to its target, and unfolds a toolbar, by itself.
                        Scrolling, ReleasedOutside,
                        // A box, a border or a cell's editor was left as it had been.
                        NoEffect, MenuLeft,
                        // The app or the window manager has done it.
                        AutomaticResize, AutomaticClose,
                        // A character for a password field that takes none. It is never stored.
                        PasswordKey)

} // namespace reprise
