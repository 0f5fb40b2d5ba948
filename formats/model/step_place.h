#pragma once

#include <optional>
#include <string>
#include <variant>

namespace reprise {

/// A place as callers and replies write it, counted from 1: 3, or "3.1" for a check.
using StepNumber = std::variant<std::string, std::size_t>;

/// A step of a recording, or one of its checks. Both count from 0.
struct StepPlace {
    std::size_t step = 0;
    std::optional<std::size_t> check;

    /// As people count: "3", or "3.1" for a check.
    std::string number() const {
        return std::to_string(step + 1) + (check ? "." + std::to_string(*check + 1) : "");
    }
    StepNumber written() const { return check ? StepNumber(number()) : StepNumber(step + 1); }
};

} // namespace reprise
