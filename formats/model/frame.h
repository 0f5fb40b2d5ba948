#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/fields.h"
#include "formats/model/geometry.h"

#include <optional>

namespace reprise {

/// Which runs get a trace.
BOOST_DEFINE_ENUM_CLASS(TraceMode, OnFailure, On, Off)

/// What the app looked like at one moment of a traced run.
struct Frame {
    std::string outline;
    int width = 0;
    int height = 0;
    /// Base64 of what packPixels gives. Empty if nothing was on screen.
    std::string pixels;
    /// Where the step's target is in the picture.
    std::optional<Rect> box;

    static void fields(auto& self, auto& field) {
        // An outline is masked by its own rule, which spares the roles in it.
        field("outline", self.outline, {.use = TextUse::Opaque});
        field("width", self.width, unlessEmpty);
        field("height", self.height, unlessEmpty);
        field("pixels", self.pixels, opaqueText);
        field("box", self.box);
    }
};

/// What a traced step had to wait for.
struct Wait {
    std::string because;
    std::int64_t ms = 0;

    static void fields(auto& self, auto& field) {
        field("because", self.because);
        field("ms", self.ms);
    }
};

} // namespace reprise
