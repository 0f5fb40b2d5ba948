#pragma once

#include "formats/model/screen_lines.h"

#include <optional>

namespace reprise {

/// The words and numbers of a text, and each character between them. A number keeps its inner points, commas
/// and colons, so that a time of day is one piece.
Strings piecesOf(const std::string& text);

/// What several readings of one line have in common. Only the pieces in which they differ are left open.
class LinePattern {
public:
    static constexpr const char* varies = "‹varies›";

    explicit LinePattern(const ScreenLine& line);

    /// Each of these takes a single reading, which has nothing open.
    bool matches(const LinePattern& reading) const;
    /// How many bytes of the words would stay fixed if this reading were added.
    std::size_t likeness(const LinePattern& reading) const;
    void add(const LinePattern& reading);

    /// Lines can be readings of each other only if they have the same family. It is their place, less its
    /// numbers.
    const std::string& family() const { return family_; }
    /// The text of its first reading, less its numbers. Further readings mostly have the same.
    const std::string& shape() const { return shape_; }
    std::size_t fixedBytes() const;
    /// With `varies` for what is open.
    ScreenLine line() const;

private:
    bool alignsWith(const LinePattern& reading) const;
    /// How many pieces fit at the start, and how many at the end.
    std::pair<std::size_t, std::size_t> endsSharedWith(const LinePattern& reading) const;

    Strings place_;
    /// An empty piece stands for any one piece.
    Strings text_;
    /// Any number of pieces may stand before this position of `text_`.
    std::optional<std::size_t> gap_;
    std::string family_;
    std::string shape_;
};

} // namespace reprise
