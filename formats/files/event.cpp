#include "formats/files/event.h"

#include "formats/steps/step_json.h"

namespace reprise {

std::string kindOf(const Change& change) {
    if (const auto* unknown = std::get_if<events::Unknown>(&change))
        return unknown->kind;
    return std::visit([]<class Kind>(const Kind&) { return Kind::tag; }, change);
}

bool changesSteps(const Change& change) {
    return std::visit(
        []<class Kind>(const Kind&) {
            return requires {
                Kind::changesSteps;
            };
        },
        change);
}

bool isNote(const Change& change) {
    return std::visit(
        []<class Kind>(const Kind&) {
            return requires {
                Kind::isNote;
            };
        },
        change);
}

const StepResult* resultOf(const Change& change) {
    return std::visit(
        [](const auto& event) -> const StepResult* {
            if constexpr (requires { event.result; })
                return &event.result;
            else
                return nullptr;
        },
        change);
}

std::string encodePayload(const Change& change) {
    return compactJson(std::visit([](const auto& event) { return toJsonValue(event); }, change));
}

Change decodeChange(const std::string& kind, std::string_view payload) {
    json::value fields = parseJson(payload);
    if (!fields.is_object())
        throw badInput("not a JSON object");
    const json::value tagged = taggedWith(kind, std::move(fields));
    return Codec<Change>::accepts(tagged) ? fromJson<Change>(tagged) : events::Unknown{kind};
}

} // namespace reprise
