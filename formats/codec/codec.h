#pragma once

#include "formats/base/enum_names.h"
#include "formats/codec/schema.h"
#include "formats/model/walk.h"

#include <chrono>
#include <map>

/// JSON, schemas and validation for every type that is built from declared fields. See model/fields.h.
namespace reprise {

/// Where a value is being read, and how.
struct Decoding {
    FieldPath path;
    /// What a user wrote must follow every rule. What Reprise stored or sent is taken as it is, and a field
    /// that is missing or of the wrong type keeps its default.
    bool strict = false;
    /// In a step, every `${` must open a name.
    bool inStep = false;

    Decoding member(std::string_view name) const { return {path.member(name), strict, inStep}; }
    Decoding item(std::size_t index) const { return {path.item(index), strict, inStep}; }
    /// If strict, runs the rule, and gives its Refusal this place.
    void require(const std::function<void()>& rule) const;
};

/// Each specialisation has four functions. `accepts` tells whether the JSON is of the right type, which
/// `decode` relies on. A type with no specialisation, such as Secret, cannot be written.
template <class T>
struct Codec;

template <class T>
json::value toJsonValue(const T& value) {
    return Codec<T>::encode(value);
}

template <class T>
json::object toJsonObject(const T& value) {
    return std::move(Codec<T>::encode(value).as_object());
}

/// Reads what Reprise itself wrote.
template <class T>
T fromJson(const json::value& value) {
    T result{};
    if (Codec<T>::accepts(value))
        Codec<T>::decode(value, result, {}, {});
    // What is no object at all has every field missing.
    else if constexpr (DeclaresFields<T>)
        Codec<T>::decode(json::value(json::object_kind), result, {}, {});
    return result;
}

template <class T>
const Schema& schemaOf() {
    static const Schema schema = Codec<T>::schema({});
    return schema;
}

/// Reads what a user wrote. Throws SchemaError, which has the place of the fault.
template <class T>
T parseAs(const json::value& value, const FieldPath& path = {}) {
    requireFits(value, schemaOf<T>(), path);
    T result{};
    Codec<T>::decode(value, result, {}, {path, true});
    return result;
}

template <>
struct Codec<std::string> {
    static bool accepts(const json::value& value) { return value.is_string(); }
    static void decode(const json::value& value, std::string& text, const FieldSpec& spec,
                       const Decoding& at);
    static json::value encode(const std::string& text) { return json::value(text); }
    static Schema schema(const FieldSpec& /*spec*/) { return schemas::text(); }
};

template <>
struct Codec<bool> {
    static bool accepts(const json::value& value) { return value.is_bool(); }
    static void decode(const json::value& value, bool& flag, const FieldSpec&, const Decoding&) {
        flag = value.get_bool();
    }
    static json::value encode(bool flag) { return flag; }
    static Schema schema(const FieldSpec& /*spec*/) { return schemas::flag(); }
};

template <std::integral Integer>
struct Codec<Integer> {
    static bool accepts(const json::value& value) {
        boost::system::error_code error;
        value.to_number<Integer>(error);
        return !error;
    }
    static void decode(const json::value& value, Integer& number, const FieldSpec&, const Decoding&) {
        number = value.to_number<Integer>();
    }
    static json::value encode(Integer number) { return number; }
    static Schema schema(const FieldSpec& spec) { return schemas::integer(spec.least, spec.most); }
};

template <>
struct Codec<double> {
    static bool accepts(const json::value& value) { return value.is_number(); }
    static void decode(const json::value& value, double& number, const FieldSpec&, const Decoding&) {
        number = value.to_number<double>();
    }
    static json::value encode(double number) { return number; }
    static Schema schema(const FieldSpec& /*spec*/) { return schemas::number(); }
};

template <>
struct Codec<std::chrono::milliseconds> : Codec<std::int64_t> {
    static void decode(const json::value& value, std::chrono::milliseconds& time, const FieldSpec&,
                       const Decoding&) {
        time = std::chrono::milliseconds(value.to_number<std::int64_t>());
    }
    static json::value encode(std::chrono::milliseconds time) { return time.count(); }
};

template <NamedEnum Enum>
struct Codec<Enum> {
    static bool accepts(const json::value& value) {
        return value.is_string() && enumNamed<Enum>(value.get_string());
    }
    static void decode(const json::value& value, Enum& word, const FieldSpec&, const Decoding&) {
        word = enumNamed<Enum>(value.get_string()).value();
    }
    static json::value encode(Enum word) { return json::value(nameOf(word)); }
    static Schema schema(const FieldSpec& spec) {
        Schema words = schemas::oneOf(enumNames<Enum>());
        words.name = spec.schemaName;
        return words;
    }
};

/// For what Reprise only passes on, such as the value that a plugin's hook returns.
template <>
struct Codec<json::value> {
    static bool accepts(const json::value& /*value*/) { return true; }
    static void decode(const json::value& value, json::value& copy, const FieldSpec&, const Decoding&) {
        copy = value;
    }
    static json::value encode(const json::value& value) { return value; }
    static Schema schema(const FieldSpec& /*spec*/) { return schemas::anyObject(); }
};

template <class T>
struct Codec<std::optional<T>> {
    static bool accepts(const json::value& value) { return value.is_null() || Codec<T>::accepts(value); }
    static void decode(const json::value& value, std::optional<T>& result, const FieldSpec& spec,
                       const Decoding& at) {
        if (!value.is_null())
            Codec<T>::decode(value, result.emplace(T()), spec, at);
    }
    static json::value encode(const std::optional<T>& value) {
        return value ? Codec<T>::encode(*value) : json::value();
    }
    static Schema schema(const FieldSpec& spec) { return Codec<T>::schema(spec); }
};

template <class T>
struct Codec<std::vector<T>> {
    static bool accepts(const json::value& value) { return value.is_array(); }
    static void decode(const json::value& value, std::vector<T>& list, const FieldSpec& spec,
                       const Decoding& at) {
        list.clear();
        list.reserve(value.get_array().size());
        for (const auto& item : value.get_array()) {
            const Decoding place = at.item(list.size());
            if (Codec<T>::accepts(item))
                Codec<T>::decode(item, list.emplace_back(), spec, place);
        }
    }
    static json::value encode(const std::vector<T>& list) {
        json::array items;
        items.reserve(list.size());
        for (const auto& item : list)
            items.push_back(Codec<T>::encode(item));
        return items;
    }
    static Schema schema(const FieldSpec& spec) {
        return schemas::listOf(Codec<T>::schema(spec), static_cast<std::int64_t>(spec.fewestItems));
    }
};

template <class Map>
requires isInstanceOf<Map, OrderedMap> || isInstanceOf<Map, std::map>
struct Codec<Map> {
    using T = typename Map::mapped_type;

    static bool accepts(const json::value& value) { return value.is_object(); }
    static void decode(const json::value& value, Map& map, const FieldSpec& spec, const Decoding& at) {
        for (const auto& member : value.get_object()) {
            if (!Codec<T>::accepts(member.value()))
                continue;
            if constexpr (isInstanceOf<Map, OrderedMap>)
                Codec<T>::decode(member.value(), map.append(member.key()), spec, at.member(member.key()));
            else
                Codec<T>::decode(member.value(), map[member.key()], spec, at.member(member.key()));
        }
    }
    static json::value encode(const Map& map) {
        json::value members(json::object_kind);
        for (const auto& [name, value] : map)
            members.get_object().emplace(name, Codec<T>::encode(value));
        return members;
    }
    static Schema schema(const FieldSpec& spec) { return schemas::mapOf(Codec<T>::schema(spec)); }
};

/// A struct that names itself among the alternatives of a variant.
template <class T>
concept Tagged = requires {
    T::tag;
};

/// {"TAG": content}.
json::value taggedWith(std::string_view tag, json::value content);

/// A variant of tagged structs is written as {"TAG": {FIELDS}}. The alternatives of any other variant are
/// told apart by their JSON types.
template <class... Alternatives>
struct Codec<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;
    static constexpr bool isTagged = (Tagged<Alternatives> && ...);

    static bool accepts(const json::value& value) { return (contentFor<Alternatives>(value) || ...); }
    static void decode(const json::value& value, Variant& variant, const FieldSpec& spec,
                       const Decoding& at) {
        // An integer accepts 2.0 too, but a plugin must get the type that it was sent.
        if constexpr ((std::is_same_v<Alternatives, double> || ...))
            if (value.is_double() && decodeAs<double>(value, variant, spec, at))
                return;
        (decodeAs<Alternatives>(value, variant, spec, at) || ...);
    }
    static json::value encode(const Variant& variant) {
        return std::visit(
            []<class T>(const T& alternative) {
                if constexpr (isTagged)
                    return taggedWith(T::tag, Codec<T>::encode(alternative));
                else
                    return Codec<T>::encode(alternative);
            },
            variant);
    }
    static Schema schema(const FieldSpec& spec) {
        return schemas::anyOf({Codec<Alternatives>::schema(spec)...}, spec.schemaName);
    }

private:
    template <class T>
    static const json::value* contentFor(const json::value& value) {
        const json::value* content = &value;
        if constexpr (isTagged)
            content = value.is_object() ? value.get_object().if_contains(T::tag) : nullptr;
        return content && Codec<T>::accepts(*content) ? content : nullptr;
    }
    template <class T>
    static bool decodeAs(const json::value& value, Variant& variant, const FieldSpec& spec,
                         const Decoding& at) {
        const json::value* content = contentFor<T>(value);
        if (content)
            Codec<T>::decode(*content, variant.template emplace<T>(T()), spec, at);
        return content != nullptr;
    }
};

struct FieldReader {
    const json::value& whole;
    const Decoding& at;

    template <class Member>
    void operator()(std::string_view name, Member& member, const FieldSpec& spec = {}) const {
        const json::value* value = name == flattened ? &whole : whole.get_object().if_contains(name);
        if (value && Codec<Member>::accepts(*value))
            Codec<Member>::decode(*value, member, spec, at.member(name));
        // A damaged result that lacks its `passed` must not count as a pass.
        else if constexpr (std::is_same_v<Member, bool>)
            member = member && spec.optional;
    }
};

struct FieldWriter {
    json::object& members;

    template <class Member>
    void operator()(std::string_view name, const Member& member, const FieldSpec& spec = {}) const {
        if (!isLeftOut(member, spec))
            add(name, Codec<Member>::encode(member));
    }

private:
    void add(std::string_view name, json::value value) const;

    template <class Member>
    static bool isLeftOut(const Member& member, const FieldSpec& spec) {
        if constexpr (isInstanceOf<Member, std::optional>)
            return !member;
        else if constexpr (requires { member.empty(); })
            return spec.optional && member.empty();
        else if constexpr (std::is_scalar_v<Member> || isInstanceOf<Member, std::chrono::duration>)
            return spec.optional && member == Member();
        else
            return false;
    }
};

struct FieldLister {
    std::vector<Field>& fields;

    template <class Member>
    void operator()(std::string_view name, const Member& /*member*/, const FieldSpec& spec = {}) const {
        add({name, Codec<Member>::schema(spec), spec.about,
             !spec.optional && !isInstanceOf<Member, std::optional>});
    }

private:
    void add(Field field) const;
};

/// A struct with this member has a specialisation of Codec in another header.
template <class T>
concept HasOwnCodec = requires {
    T::hasOwnCodec;
};

template <class T>
concept PlainRecord = DeclaresFields<T> && !HasOwnCodec<T>;

/// The functions are defined outside the class, so that `extern template` can save compiling them again.
template <class T>
struct RecordCodec {
    static bool accepts(const json::value& value) { return value.is_object(); }
    static void decode(const json::value& value, T& record, const FieldSpec& spec, const Decoding& at);
    static json::value encode(const T& record);
    static Schema schema(const FieldSpec& spec);
};

template <class T>
void RecordCodec<T>::decode(const json::value& value, T& record, const FieldSpec& /*spec*/,
                            const Decoding& at) {
    FieldReader reader{value, at};
    T::fields(record, reader);
    if constexpr (requires { record.validate(); })
        at.require([&] { record.validate(); });
}

template <class T>
json::value RecordCodec<T>::encode(const T& record) {
    json::value whole(json::object_kind);
    FieldWriter writer{whole.get_object()};
    T::fields(record, writer);
    return whole;
}

template <class T>
Schema RecordCodec<T>::schema(const FieldSpec& /*spec*/) {

    static const Schema whole = [] {
        Schema schema = schemas::record({});
        FieldLister lister{schema.fields};
        const T sample{};
        T::fields(sample, lister);
        if constexpr (requires { T::schemaName; })
            schema.name = T::schemaName;
        return schema;
    }();
    return whole;
}

template <PlainRecord T>
struct Codec<T> : RecordCodec<T> {};

} // namespace reprise
