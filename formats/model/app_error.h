#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(AppErrorKind, Exception, Qml, Critical)

/// An uncaught Python exception, a QML error, or a critical message.
struct AppError {
    AppErrorKind kind = AppErrorKind::Critical;
    std::string text;
    /// The innermost frame comes first.
    Strings stack;

    static void fields(auto& self, auto& field) {
        field("kind", self.kind);
        field("text", self.text);
        field("stack", self.stack, unlessEmpty);
    }

    /// Such as "the app logged a critical message: no disk".
    std::string describe() const;

    bool operator==(const AppError&) const = default;
};

/// Throws Refusal unless this can be an entry of `allow`.
void requireAllowPattern(const std::string& pattern);

inline constexpr FieldSpec allowField{.about = "Patterns of the app's errors that do not fail a test",
                                      .optional = true,
                                      .check = requireAllowPattern,
                                      .use = TextUse::Prose};

/// Whether one of the patterns finds something in the text, as a regular expression or letter for letter.
bool isAllowed(const Strings& allow, const std::string& errorText);

/// A pattern for this error in any run: long numbers, times, addresses and folders may differ, and nothing
/// else.
std::string allowPatternFor(const AppError& error);

} // namespace reprise
