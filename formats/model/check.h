#pragma once

#include "formats/base/refusal.h"
#include "formats/model/parameters.h"
#include "formats/model/strictness.h"
#include "formats/model/target.h"

#include <chrono>
#include <span>

namespace reprise {

/// The timeout of a step or a check that names none.
inline constexpr std::chrono::milliseconds defaultTimeout{10'000};
inline constexpr FieldSpec timeoutField{.most = 3'600'000};

/// Why a step may not check, remember or read the text of a password field.
inline constexpr const char* passwordIsNeverRead =
    "a password field's content is never read or checked. Check what the login leads to";

/// A state that an element must have, or must not have. Users write "checked" or "!checked".
struct ExpectedState {
    ElementState state = ElementState::Enabled;
    bool negated = false;

    std::string text() const { return (negated ? "!" : "") + nameOf(state); }
    bool operator==(const ExpectedState&) const = default;
};

BOOST_DEFINE_ENUM_CLASS(SortOrder, Ascending, Descending)

/// What a picture check ignores: an element, or an area of the picture.
using PictureMask = std::variant<Target, Rect>;

/// Throws Refusal for an empty text, which a check would find anywhere.
void requireSearchText(const std::string& text);
/// Throws Refusal unless this is a regular expression once its `${name}`s are filled in.
void requirePattern(const std::string& pattern);
const char* expectedStateHelp();

/// An expectation about a text that does not hold.
struct UnmetText {
    std::string expected;
    /// Such as "contain 'x'".
    std::string words;
};

/// Both ends belong to it.
template <class Number>
struct Bounds {
    std::optional<Number> min;
    std::optional<Number> max;

    static void fields(auto& self, auto& field) {
        field("min", self.min);
        field("max", self.max);
    }
    void validate() const {
        if (!min && !max)
            throw badInput("bounds need a 'min', a 'max' or both.");
        if (min && max && *min > *max)
            throw badInput("'min' is greater than 'max', so nothing could be within them.");
    }

    bool holds(Number number) const { return (!min || number >= *min) && (!max || number <= *max); }
    /// Such as "from 1 to 3" or "at least 1".
    std::string words() const {
        if (min && max)
            return min == max ? spelt(*min) : "from " + spelt(*min) + " to " + spelt(*max);
        return min ? "at least " + spelt(*min) : "at most " + spelt(max.value_or(0));
    }
    bool operator==(const Bounds&) const = default;
};

using RowBounds = Bounds<std::int64_t>;
using TableRows = std::vector<Strings>;

/// What must hold of one element, of one file, or of what the app has printed, copied or opened.
struct Check {
    std::optional<Target> target;
    std::optional<std::string> file;
    std::optional<std::string> text;
    std::optional<std::string> contains;
    std::optional<std::string> matches;
    std::vector<ExpectedState> state;
    std::optional<std::variant<int, RowBounds>> rows;
    std::optional<Strings> values;
    std::optional<SortOrder> sorted;
    std::optional<std::string> picture;
    std::optional<double> tolerance;
    std::vector<PictureMask> mask;
    std::optional<bool> update;
    std::optional<bool> shown;
    std::optional<std::chrono::milliseconds> timeout;
    std::optional<std::string> say;
    StrictRules waive;
    bool output = false;
    bool clipboard = false;
    bool openedUrl = false;
    std::optional<Parameters> properties;
    std::optional<Bounds<double>> number;
    std::optional<Strings> selection;
    std::optional<TableRows> table;
    /// Its lines, or one text that holds them.
    std::optional<TextOrList> outline;
    std::optional<std::chrono::milliseconds> stays;
    bool soft = false;

    static constexpr const char* schemaName = "check";
    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("file", self.file, {.about = "Or a file under ${run.dir}"});
        field("output", self.output, {.about = "Or what the app printed", .optional = true});
        field("clipboard", self.clipboard, unlessEmpty);
        field("openedUrl", self.openedUrl, unlessEmpty);
        field("text", self.text, {.about = "The whole text", .editable = true});
        field("contains", self.contains, {.check = requireSearchText, .editable = true});
        field("matches", self.matches,
              {.about = "A regex", .check = requirePattern, .use = TextUse::Pattern, .editable = true});
        field("number", self.number);
        field("properties", self.properties, {.about = "As `read` lists them"});
        field("state", self.state, {.about = expectedStateHelp(), .optional = true, .fewestItems = 1});
        field("rows", self.rows);
        field("values", self.values, {.about = "All of a column, list or combo"});
        field("sorted", self.sorted);
        field("selection", self.selection);
        field("table", self.table);
        field("outline", self.outline, {.about = "Its snapshot's lines"});
        field("picture", self.picture,
              {.about = "It looks like pictures/NAME.png",
               .check = requireSearchText,
               .use = TextUse::Identifier});
        field("tolerance", self.tolerance, {.about = "Percent of pixels"});
        field("mask", self.mask, {.about = "Targets or [x,y,w,h]", .optional = true, .schemaName = "mask"});
        field("update", self.update, {.about = "Store picture, table or outline"});
        field("shown", self.shown, {.about = "false: it is absent or hidden"});
        field("stays", self.stays, {.about = "Keeps holding for these ms", .least = 1, .most = 600'000});
        field("soft", self.soft, {.about = "Go on, and fail at the end", .optional = true});
        field("timeout", self.timeout, timeoutField);
        field("say", self.say, proseText);
        field("waive", self.waive, waiveField);
    }
    void validate() const;

    bool expectsShown() const { return shown.value_or(true); }
    bool checksText() const { return text || contains || matches; }
    /// Whether it says more of an element than that it is shown.
    bool checksContent() const { return checksText() || needsElement(); }
    bool needsElement() const;
    /// The host makes such a check, and the probe any other.
    bool isOutsideApp() const { return file || output || openedUrl; }
    /// Nothing if `rows` has bounds.
    std::optional<int> exactRows() const;
    std::optional<RowBounds> rowBounds() const;
    Strings outlineLines() const;
    /// Tests `text`, `contains` and `matches`, and gives the first that does not hold.
    std::optional<UnmetText> unmetText(const std::string& actual) const;

    bool operator==(const Check&) const = default;
};

/// The start of the message for a check that held, and did not stay so.
std::string describeBrokenStay(std::chrono::milliseconds held, std::chrono::milliseconds wanted);

/// Those of a step's checks that the app must still meet when a further check of that step holds.
std::vector<Check> checksToHoldTogether(std::span<const Check> checks);

} // namespace reprise
