#pragma once

namespace reprise::probe {

/// How the texts of rows are read and matched during one look. Tests of version 1 may name a row in a way
/// that version 2 does not, so a look that fails can be repeated in that way.
struct TextReading {
    /// A cell's text is what its model holds, whatever its delegate displays.
    bool fromModel = false;
    /// Rows and items match only letter for letter.
    bool exactly = false;

    // What the look has come across.
    bool delegateDiffered = false;
    bool matchedLoosely = false;
};

} // namespace reprise::probe
