#include "cli/client/connection.h"

#include <cstdlib>

namespace reprise {
inline namespace client {

File Inside::file(const Locator& place) {
    File file;
    file.place_ = place;
    return file;
}

Expectation Inside::expectation(const Locator& subject, Where where) {
    Expectation expectation;
    expectation.subject_ = subject;
    expectation.where_ = where;
    return expectation;
}

const Expectation& Inside::check(const Expectation& expectation, json::object claims) {
    const json::object subject = target(expectation.subject_);
    claims["action"] = "expect";
    mergeInto(claims, subject.contains("file") ? subject : json::object{{"target", subject}});
    step(expectation.subject_, std::move(claims), expectation.where_);
    return expectation;
}

File File::within(std::chrono::milliseconds timeout) const {
    return Inside::file(place_.within(timeout));
}

Mask::Mask(const Locator& element) : json(compactJson(Inside::target(element))) {}
Mask::Mask(int x, int y, int width, int height)
    : json(compactJson(boost::json::array{x, y, width, height})) {}

Expectation expect(const Locator& element, Where where) {
    return Inside::expectation(element, where);
}
Expectation expect(const File& file, Where where) {
    return Inside::expectation(Inside::place(file), where);
}

const Expectation& Expectation::to_have_text(const std::string& text) const {
    return Inside::check(*this, {{"text", text}});
}
const Expectation& Expectation::to_contain(const std::string& text) const {
    return Inside::check(*this, {{"contains", text}});
}
const Expectation& Expectation::to_match(const std::string& pattern) const {
    return Inside::check(*this, {{"matches", pattern}});
}
const Expectation& Expectation::to_be(const Texts& states) const {
    return Inside::check(*this, {{"state", toArray(states.items)}});
}
const Expectation& Expectation::to_have_rows(int count) const {
    return Inside::check(*this, {{"rows", count}});
}
const Expectation& Expectation::to_have_values(const Texts& values) const {
    return Inside::check(*this, {{"values", toArray(values.items)}});
}
const Expectation& Expectation::to_be_sorted(const std::string& order) const {
    return Inside::check(*this, {{"sorted", order}});
}
const Expectation& Expectation::to_be_shown() const {
    return Inside::check(*this, {});
}
const Expectation& Expectation::not_to_be_shown() const {
    return Inside::check(*this, {{"shown", false}});
}

const Expectation& Expectation::to_look_like(const std::string& name, const Likeness& likeness) const {
    json::array masks;
    for (const auto& mask : likeness.masks)
        masks.push_back(parseJson(mask.json));
    const char* update = std::getenv("REPRISE_UPDATE_PICTURES");
    return Inside::check(*this, {{"picture", name},
                                 {"tolerance", likeness.tolerance},
                                 {"mask", masks},
                                 {"update", update && std::string_view(update) == "1"}});
}

} // namespace client
} // namespace reprise
