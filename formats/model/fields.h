#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

/// A struct declares its fields once:
///
///     static void fields(auto& self, auto& field) {
///         field("target", self.target);
///         field("count", self.count, {.about = "2 is a double click", .least = 1, .most = 3});
///     }
///
/// Its JSON, its schema, its help and its validation all derive from that. A field is required unless it is a
/// std::optional or is declared `optional`. A rule between fields goes in `void validate() const`, which
/// throws Refusal.
namespace reprise {

using Strings = std::vector<std::string>;

/// What a text is, which decides what may be done to it.
enum class TextUse {
    /// Words that the app shows or is given. A remembered value may stand in for them.
    Data,
    /// Data that is a regular expression, so a value is quoted when it is filled in.
    Pattern,
    /// Data that is a file's path. A relative one starts at `${run.dir}`.
    FilePath,
    /// An id, an alias or a key's name. It may hold `${name}`, but no value is linked into it.
    Identifier,
    /// A sentence for people, in which `${name}` means nothing.
    Prose,
    /// A handle or Base64, which nothing may change.
    Opaque,
};

constexpr bool holdsPlaceholders(TextUse use) {
    return use != TextUse::Prose && use != TextUse::Opaque;
}

/// For a list or a map, the limits, `check` and `use` are about each item.
struct FieldSpec {
    /// For help and schemas.
    const char* about = "";
    /// The field may be left out, and is left out while it is empty, zero or false.
    bool optional = false;
    std::int64_t least = 0;
    std::int64_t most = std::numeric_limits<std::int32_t>::max();
    std::size_t fewestItems = 0;
    /// Throws Refusal for a text that a user must not give.
    void (*check)(const std::string&) = nullptr;
    TextUse use = TextUse::Data;
    /// The name under which schemas refer to a variant or an enum.
    const char* schemaName = "";
    /// What a step gives the app may be a password, so it is dropped from the logs and reports of a failure.
    bool mayBePassword = false;
    /// The palette offers to edit the first such field that holds a single text.
    bool editable = false;
};

inline constexpr FieldSpec unlessEmpty{.optional = true};
inline constexpr FieldSpec identifierText{.use = TextUse::Identifier};
inline constexpr FieldSpec proseText{.use = TextUse::Prose};
inline constexpr FieldSpec opaqueText{.optional = true, .use = TextUse::Opaque};

/// As a field's name, it puts that member's own fields beside the others.
inline constexpr std::string_view flattened;

struct IgnoredField {
    template <class Member>
    void operator()(std::string_view /*name*/, Member& /*member*/, const FieldSpec& /*spec*/ = {}) const {}
};

template <class T>
concept DeclaresFields = requires(T& value, IgnoredField& field) {
    T::fields(value, field);
};

/// The JSON Pointer to a member or an item of the value at `parent`.
std::string pointerInto(const std::string& parent, std::string_view key);

/// Where a value stands inside another. It lives on the stack, and costs nothing until it is spelt out.
struct FieldPath {
    const FieldPath* parent = nullptr;
    std::string_view name;
    std::size_t index = 0;
    bool isItem = false;

    FieldPath member(std::string_view field) const { return field.empty() ? *this : FieldPath{this, field}; }
    FieldPath item(std::size_t position) const { return {this, {}, position, true}; }
    /// As a JSON Pointer, such as "/checks/0/target".
    std::string pointer() const;
};

} // namespace reprise
