#pragma once

#include "formats/model/walk.h"
#include "formats/steps/step.h"

/// `${name}` in all the texts of a step, or of any other value with declared fields.
namespace reprise {

using TextRewrite = std::function<void(std::string& text, TextUse use)>;

/// Visits each text that may hold a `${name}`.
template <class T>
void rewriteTexts(T& value, const TextRewrite& rewrite) {
    forEach<std::string>(value, [&](std::string& text, const FieldSpec& spec, const FieldPath&) {
        if (holdsPlaceholders(spec.use))
            rewrite(text, spec.use);
    });
}
extern template void rewriteTexts(Step&, const TextRewrite&);
extern template void rewriteTexts(Check&, const TextRewrite&);
extern template void rewriteTexts(Target&, const TextRewrite&);

/// With every `${name}` filled in. Throws Refusal for an unknown name.
template <class T>
T expanded(T value, const Variables& variables) {
    rewriteTexts(value, [&](std::string& text, TextUse use) { text = expandText(text, variables, use); });
    return value;
}

/// Makes a text that came from the app literal, and names the working folder `${run.dir}`.
std::string generalisedText(const std::string& text, const std::string& runDir);
/// The same for a text that may hold `${name}`s already.
std::string withRunDirNamed(const std::string& text, const std::string& runDir);

/// The same for every text, so that what the app has reported can be stored in a test.
template <class T>
T generalised(T value, const std::string& runDir) {
    rewriteTexts(value, [&](std::string& text, TextUse) { text = generalisedText(text, runDir); });
    return value;
}

/// The names that it uses, in order.
template <class T>
Strings placeholdersOf(T value) {
    Strings names;
    rewriteTexts(value, [&](std::string& text, TextUse) {
        for (auto& name : placeholdersIn(text))
            names.push_back(std::move(name));
    });
    return names;
}

} // namespace reprise
