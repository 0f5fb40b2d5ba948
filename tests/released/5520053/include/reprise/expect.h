#pragma once

#include <reprise/locator.h>

namespace reprise {
inline namespace client {

/// What a picture check ignores: an element, or a rectangle in the picture.
struct REPRISE_API Mask {
    Mask(const Locator& element);
    Mask(int x, int y, int width, int height);
    std::string json;
};

struct Likeness {
    /// The percentage of pixels that may differ.
    double tolerance = 0;
    std::vector<Mask> masks = {};
};

/// Each check retries until it holds, or throws Failure when the time is up. They can be chained.
class REPRISE_API Expectation {
public:
    const Expectation& to_have_text(const std::string& text) const;
    const Expectation& to_contain(const std::string& text) const;
    const Expectation& to_match(const std::string& pattern) const;
    /// Of checked, unchecked, mixed, enabled, disabled, focused, selected, expanded, collapsed, readonly,
    /// modal.
    const Expectation& to_be(const Texts& states) const;
    const Expectation& not_to_be(const std::string& state) const { return to_be("!" + state); }
    const Expectation& to_have_rows(int count) const;
    const Expectation& to_have_values(const Texts& values) const;
    /// "ascending" or "descending".
    const Expectation& to_be_sorted(const std::string& order = "ascending") const;
    /// As pictures/NAME.png in the host's tests folder. REPRISE_UPDATE_PICTURES=1 stores it.
    const Expectation& to_look_like(const std::string& name, const Likeness& likeness = {}) const;
    const Expectation& to_be_shown() const;
    const Expectation& not_to_be_shown() const;
    /// For a file.
    const Expectation& to_exist() const { return to_be_shown(); }
    const Expectation& not_to_exist() const { return not_to_be_shown(); }

private:
    friend struct Inside;
    Locator subject_;
    Where where_;
};

[[nodiscard]] REPRISE_API Expectation expect(const Locator& element, Where where = Where());
[[nodiscard]] REPRISE_API Expectation expect(const File& file, Where where = Where());

} // namespace client
} // namespace reprise
