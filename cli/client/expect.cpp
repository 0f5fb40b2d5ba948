#include "cli/client/inside.h"

#include <cstdlib>

namespace reprise {
inline namespace client {
namespace {

PictureMask pictureMaskOf(const Mask& mask) {
    const auto area = fromJson<std::variant<Selector, Rect>>(parseJson(mask.json));
    const auto* element = std::get_if<Selector>(&area);
    if (!element)
        return std::get<Rect>(area);
    if (!element->fault.empty())
        throw badInput(element->fault);
    return element->target;
}

} // namespace

File Inside::file(const Locator& place) {
    File file;
    file.place_ = place;
    return file;
}

AppText Inside::appText(const Locator& place) {
    AppText text;
    text.place_ = place;
    return text;
}

Expectation Inside::changed(const Expectation& expectation, const std::function<void(Check&)>& change) {
    Selector subject = selector(expectation.subject_);
    Check check = subject.check.value_or(Check());
    change(check);
    subject.check = std::move(check);
    return Inside::expectation(locator(expectation.subject_, subject), expectation.where_);
}

Expectation Inside::expectation(const Locator& subject, Where where) {
    Expectation expectation;
    expectation.subject_ = subject;
    expectation.where_ = where;
    return expectation;
}

const Expectation& Inside::check(const Expectation& expectation, const std::function<void(Check&)>& fill) {
    const Locator& subject = expectation.subject_;
    Check check = selector(subject).check.value_or(Check());
    if (!check.isOutsideApp() && !check.clipboard)
        check.target = target(subject, expectation.where_);
    failIfRefused(subject, expectation.where_, [&] { fill(check); });
    run(subject, expectStep(std::move(check)), expectation.where_);
    return expectation;
}

File File::within(std::chrono::milliseconds timeout) const {
    return Inside::file(place_.within(timeout));
}

AppText AppText::within(std::chrono::milliseconds timeout) const {
    return Inside::appText(place_.within(timeout));
}

Mask::Mask(const Locator& element) : json(compactJson(toJsonValue(Inside::selector(element)))) {}
Mask::Mask(int x, int y, int width, int height) : json(compactJson(toJsonValue(Rect{x, y, width, height}))) {}

Expectation expect(const Locator& element, Where where) {
    return Inside::expectation(element, where);
}
Expectation expect(const File& file, Where where) {
    return Inside::expectation(Inside::place(file), where);
}
Expectation expect(const AppText& text, Where where) {
    return Inside::expectation(Inside::place(text), where);
}

Expectation Expectation::soft() const {
    return Inside::changed(*this, [](Check& check) { check.soft = true; });
}

Expectation Expectation::staying(std::chrono::milliseconds time) const {
    return Inside::changed(*this, [&](Check& check) { check.stays = time; });
}

Expectation Expectation::never() const {
    return Inside::changed(*this, [](Check& check) { check.shown = false; });
}

const Expectation& Expectation::to_have_text(const std::string& text) const {
    return Inside::check(*this, [&](Check& check) { check.text = text; });
}

const Expectation& Expectation::to_contain(const std::string& text) const {
    return Inside::check(*this, [&](Check& check) { check.contains = text; });
}

const Expectation& Expectation::to_match(const std::string& pattern) const {
    return Inside::check(*this, [&](Check& check) { check.matches = pattern; });
}

const Expectation& Expectation::to_be(const Texts& states) const {
    return Inside::check(*this, [&](Check& check) {
        // An empty list would be left out of the check, which would then pass.
        if (states.items.empty())
            throw badInput("'state' needs at least 1 item.");
        check.state = parseField<std::vector<ExpectedState>>("state", toJsonValue(states.items));
    });
}

const Expectation& Expectation::to_have_rows(int count) const {
    return Inside::check(*this, [&](Check& check) { check.rows = count; });
}

const Expectation& Expectation::to_have_rows_within(const Range& count) const {
    return Inside::check(*this, [&](Check& check) {
        check.rows = parseField<RowBounds>("rows", toJsonValue(Bounds<double>{count.min, count.max}));
    });
}

const Expectation& Expectation::to_have_number(const Range& range, const std::string& pattern) const {
    return Inside::check(*this, [&](Check& check) {
        check.number = {range.min, range.max};
        if (!pattern.empty())
            check.matches = pattern;
    });
}

const Expectation& Expectation::to_have_properties(const Fields& properties) const {
    return Inside::check(*this, [&](Check& check) {
        check.properties = parseField<Parameters>("properties", jsonOf(properties));
    });
}

const Expectation& Expectation::to_have_selection(const Texts& items) const {
    return Inside::check(*this, [&](Check& check) { check.selection = items.items; });
}

const Expectation& Expectation::to_have_table(const std::vector<Texts>& rows) const {
    return Inside::check(*this, [&](Check& check) {
        std::ranges::transform(rows, std::back_inserter(check.table.emplace()), &Texts::items);
    });
}

const Expectation& Expectation::to_have_outline(const Texts& lines) const {
    return Inside::check(*this, [&](Check& check) { check.outline = lines.items; });
}

const Expectation& Expectation::to_have_values(const Texts& values) const {
    return Inside::check(*this, [&](Check& check) { check.values = values.items; });
}

const Expectation& Expectation::to_be_sorted(const std::string& order) const {
    return Inside::check(
        *this, [&](Check& check) { check.sorted = parseField<SortOrder>("sorted", json::value(order)); });
}

const Expectation& Expectation::to_be_shown() const {
    return Inside::check(*this, [](Check&) {});
}

const Expectation& Expectation::not_to_be_shown() const {
    return Inside::check(*this, [&](Check& check) { check.shown = false; });
}

const Expectation& Expectation::to_look_like(const std::string& name, const Likeness& likeness) const {
    return Inside::check(*this, [&](Check& check) {
        check.picture = name;
        check.tolerance = likeness.tolerance;
        check.update = environmentVariable("REPRISE_UPDATE_PICTURES") == "1";
        for (const Mask& mask : likeness.masks)
            check.mask.push_back(pictureMaskOf(mask));
    });
}

} // namespace client
} // namespace reprise
