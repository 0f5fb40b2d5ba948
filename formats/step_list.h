#pragma once

#include "formats/entry.h"
#include "formats/shape.h"

#include <span>

namespace reprise {

/// The `steps` of a file: steps, and groups of them.
Shape stepListShape();
constexpr std::size_t mostStepsInFile = 250'000;
const Shape& groupShape();

/// Reads them as a flat list.
class StepReader {
public:
    /// Throws ShapeError.
    std::vector<Entry> read(const json::array& steps);
    /// "step 3: " for the one that was refused, or nothing.
    std::string place() const;

private:
    void add(const json::array& steps, const std::string& listPointer, const std::vector<Group>& groups);

    std::vector<Entry> entries_;
    // Counts down, because groups made by edits take their revision as id.
    std::int64_t lastGroup_ = 0;
    bool reading_ = false;
};

/// As a file holds them.
json::array nestSteps(std::span<const Entry> entries, std::size_t depth = 0);

} // namespace reprise
