#pragma once

#include "formats/model/ordered_map.h"
#include "formats/model/walk.h"

#include <algorithm>

namespace reprise {

/// For a test that was recorded in a translated app: what the app's programmers wrote for each of its texts.
struct SourceTexts {
    /// Such as "de".
    std::string language;
    OrderedMap<Strings> texts;

    static void fields(auto& self, auto& field) {
        field("language", self.language, {.about = "Of the test's texts, such as de"});
        field("texts", self.texts,
              {.about = "For each of them, what the app's source code has", .fewestItems = 1});
    }

    bool empty() const { return texts.empty(); }

    /// Without the texts that these steps do not use. A scope or a window has its name after a colon.
    template <class Steps>
    SourceTexts usedBy(const Steps& steps) const {
        SourceTexts used{language};
        if (empty())
            return used;
        forEach<const std::string>(
            steps, [&](const std::string& text, const FieldSpec& spec, const FieldPath&) {
                for (const std::string& name : {text, text.substr(text.find(':') + 1)})
                    if (const Strings* sources = spec.use == TextUse::Data ? texts.find(name) : nullptr)
                        used.texts[name] = *sources;
            });
        return used;
    }

    bool operator==(const SourceTexts&) const = default;
};

} // namespace reprise
