#pragma once

#include "formats/steps/step_texts.h"

/// Turns a value that stands in a step into a name for it, and back. A value counts only as a whole word:
/// "2" is not in "12", "2.50" or "A-2". These take a Step, a Check or a Target.
namespace reprise {

/// Changes nothing in a text that is not the app's data.
std::string withTextIn(const std::string& text, TextUse use, const std::string& value,
                       const std::string& replacement);

/// With `replacement`, which may hold names, wherever the value stood.
template <class T>
T withText(T part, const std::string& value, const std::string& replacement) {
    rewriteTexts(part,
                 [&](std::string& text, TextUse use) { text = withTextIn(text, use, value, replacement); });
    return part;
}

/// With `${name}` wherever the value stood.
template <class T>
T withName(T part, const std::string& value, const std::string& name) {
    return withText(std::move(part), value, "${" + name + "}");
}

/// Whether the value stands anywhere in it.
template <class T>
bool mentions(const T& part, const std::string& value) {
    return withName(part, value, "x") != part;
}

/// Whether the step's action leans on the value, or the target of one of its checks does.
bool actsOn(const Step& step, const std::string& value);
/// With the value wherever `${name}` stood.
Step withValue(Step step, const std::string& name, const std::string& value);

} // namespace reprise
