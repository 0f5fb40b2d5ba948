#pragma once

#include <reprise/locator.h>

#include <optional>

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

/// Both ends belong to it: `{.min = 8, .max = 18}`.
struct Range {
    std::optional<double> min = {};
    std::optional<double> max = {};
};

/// Each check retries until it holds, or throws Failure when the time is up. They can be chained.
class REPRISE_API Expectation {
public:
    /// The checks after this do not throw when they fail. The test goes on, and fails at its end.
    Expectation soft() const;
    /// The checks after this must keep holding for so long.
    Expectation staying(std::chrono::milliseconds time) const;
    /// For the output, the clipboard and opened URLs: there is no such text.
    Expectation never() const;

    const Expectation& to_have_text(const std::string& text) const;
    const Expectation& to_contain(const std::string& text) const;
    const Expectation& to_match(const std::string& pattern) const;
    /// Of checked, unchecked, mixed, enabled, disabled, focused, selected, expanded, collapsed, readonly,
    /// modal.
    const Expectation& to_be(const Texts& states) const;
    const Expectation& not_to_be(const std::string& state) const { return to_be("!" + state); }
    const Expectation& to_have_rows(int count) const;
    const Expectation& to_have_rows_within(const Range& count) const;
    /// The only number in its text, or in the first group of `pattern`, read in the app's locale.
    const Expectation& to_have_number(const Range& range, const std::string& pattern = {}) const;
    /// `{{"maxLength", 10}, {"font.bold", true}}`.
    const Expectation& to_have_properties(const Fields& properties) const;
    const Expectation& to_have_selection(const Texts& items) const;
    const Expectation& to_have_table(const std::vector<Texts>& rows) const;
    /// The lines of its snapshot.
    const Expectation& to_have_outline(const Texts& lines) const;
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
[[nodiscard]] REPRISE_API Expectation expect(const AppText& text, Where where = Where());

} // namespace client
} // namespace reprise
