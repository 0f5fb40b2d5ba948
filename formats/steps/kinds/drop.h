#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Drop {
    static constexpr StepKind kind{"drop", "Drop files on target."};

    Target target;
    TextOrList path;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("path", self.path, {.use = TextUse::FilePath, .editable = true});
    }

    std::string sentence() const {
        return "Drop " + describeText(joined(textsOf(path), ", ")) + " on " + describeTarget(target);
    }
    Call call() const { return {"drop_files", {callArgument(path)}}; }

    bool operator==(const Drop&) const = default;
};

} // namespace reprise::steps
