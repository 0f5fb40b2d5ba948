#pragma once

#include "formats/base/keys.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/model/fingerprint.h"
#include "formats/model/parameters.h"
#include "formats/model/placeholders.h"
#include "formats/steps/base/sentence.h"
#include <chrono>

/// What the files in kinds/ are written with. docs/developing.md tells how to add one.
namespace reprise {

struct StepKind {
    /// A step's `action`, and the name of its tool.
    const char* name;
    const char* about;
    bool isTool = true;
};

/// A regular expression as an argument of a call.
struct PatternArgument {
    std::string source;
};
using CallArgument = std::variant<std::string, PatternArgument, std::int64_t, double, bool, Strings, Target,
                                  Parameters, std::vector<Offset>>;

/// A step as a call of a client library, in no particular language. It is called on the step's target.
struct Call {
    std::string method;
    std::vector<CallArgument> arguments;
    /// Arguments that are passed by name.
    OrderedMap<CallArgument> options;
    /// For a step with no target, the window that it is called on.
    std::string window;
    /// The name under which later steps use what it returns.
    std::string resultName;
};

inline CallArgument callArgument(const TextOrList& value) {
    return std::visit([](const auto& given) { return CallArgument(given); }, value);
}

template <class T>
concept IsStepKind = DeclaresFields<T> && std::equality_comparable<T> && requires(const T& action) {
    { T::kind } -> std::convertible_to<StepKind>;
    { action.sentence() } -> std::same_as<std::string>;
    { action.call() } -> std::same_as<Call>;
};

BOOST_DEFINE_ENUM_CLASS(MouseButton, Left, Right, Middle, Back, Forward)

inline constexpr FieldSpec modifiersField{
    .optional = true, .check = requireHeldKey, .use = TextUse::Identifier};
inline constexpr FieldSpec holdField{.about = "Milliseconds", .least = 1, .most = 600'000};
inline constexpr FieldSpec offsetField{.least = -100'000, .most = 100'000};
inline constexpr FieldSpec frontWindowField{
    .about = "Waits for it", .optional = true, .check = requireWindowName};
inline constexpr FieldSpec menuPathField{.about = R"(Such as ["File","Save"])", .fewestItems = 1};

/// One target for each text, by which fingerprints are kept for menu entries and tabs.
inline std::vector<Target> namedTargets(Role role, const Strings& names) {
    std::vector<Target> targets;
    for (const auto& name : names)
        targets.push_back(namedTarget(role, name));
    return targets;
}

} // namespace reprise
