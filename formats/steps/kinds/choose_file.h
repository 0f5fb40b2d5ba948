#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct ChooseFile {
    static constexpr StepKind kind{"choose_file", "Answer the open file dialog."};

    std::optional<TextOrList> path;
    std::optional<bool> approve;
    std::optional<std::string> filter;

    static void fields(auto& self, auto& field) {
        field("path", self.path, {.about = "From ${run.dir}", .use = TextUse::FilePath, .editable = true});
        field("approve", self.approve, {.about = "false cancels"});
        field("filter", self.filter, {.about = "The file type"});
    }

    void validate() const {
        if (path.has_value() != approve.value_or(true))
            throw badInput("'choose_file' needs either 'path' or \"approve\":false.");
    }

    std::string sentence() const {
        return path ? "Choose the file " + describeText(joined(textsOf(path), ", ")) +
                          (filter ? " as " + describeText(*filter) : "")
                    : "Cancel the file dialog";
    }

    Call call() const {
        if (!path)
            return {"cancel_file_dialog"};
        if (filter)
            return {"choose_files_as", {callArgument(*path), *filter}};
        return {std::holds_alternative<Strings>(*path) ? "choose_files" : "choose_file",
                {callArgument(*path)}};
    }

    bool operator==(const ChooseFile&) const = default;
};

} // namespace reprise::steps
