#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

BOOST_DEFINE_ENUM_CLASS(ScrollEdge, Top, Bottom, Left, Right)

struct Scroll {
    static constexpr StepKind kind{"scroll", "Scroll a view. Other steps do so themselves."};

    Target target;
    /// The number is a percentage.
    std::variant<Target, ScrollEdge, int> to;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("to", self.to,
              {.about = "top, bottom, left, right, a percentage or a target",
               .most = 100,
               .schemaName = "destination"});
    }

    std::string sentence() const {
        const std::string start = "Scroll " + describeTarget(target) + " to ";
        if (const auto* edge = std::get_if<ScrollEdge>(&to))
            return start + "the " + nameOf(*edge);
        if (const int* percent = std::get_if<int>(&to))
            return start + std::to_string(*percent) + "%";
        return start + describeTarget(std::get<Target>(to));
    }

    Call call() const {
        if (const auto* edge = std::get_if<ScrollEdge>(&to))
            return {"scroll_to", {nameOf(*edge)}};
        if (const int* percent = std::get_if<int>(&to))
            return {"scroll_to", {*percent}};
        return {"scroll_to", {std::get<Target>(to)}};
    }

    bool operator==(const Scroll&) const = default;
};

} // namespace reprise::steps
