#include "formats/codec/codec.h"

#include "formats/model/placeholders.h"

namespace reprise {

void Decoding::require(const std::function<void()>& rule) const {
    try {
        if (strict)
            rule();
    } catch (const SchemaError&) {
        throw;
    } catch (const Refusal& refusal) {
        throw SchemaError(path.pointer(), refusal.what());
    }
}

void Codec<std::string>::decode(const json::value& value, std::string& text, const FieldSpec& spec,
                                const Decoding& at) {
    text = value.get_string();
    if (at.inStep && holdsPlaceholders(spec.use))
        at.require([&] { placeholdersIn(text); });
    if (spec.check)
        at.require([&] { spec.check(text); });
}

json::value taggedWith(std::string_view tag, json::value content) {
    json::value whole(json::object_kind);
    whole.get_object().emplace(tag, std::move(content));
    return whole;
}

void FieldWriter::add(std::string_view name, json::value value) const {
    // Growing a table step by step costs more than the slack does.
    constexpr std::size_t usualFields = 4;
    members.reserve(usualFields);
    if (name != flattened) {
        members.insert_or_assign(name, std::move(value));
        return;
    }
    for (auto& member : value.as_object())
        members.insert_or_assign(member.key(), std::move(member.value()));
}

void FieldLister::add(Field field) const {
    if (field.name != flattened)
        fields.push_back(std::move(field));
    else
        fields.insert(fields.end(), field.schema->fields.begin(), field.schema->fields.end());
}

} // namespace reprise
