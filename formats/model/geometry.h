#pragma once

namespace reprise {

/// In pixels from an element's top left corner.
struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
};

/// A distance in pixels, which may be negative.
struct Offset {
    int x = 0;
    int y = 0;
    bool operator==(const Offset&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const Rect&) const = default;
};

} // namespace reprise
