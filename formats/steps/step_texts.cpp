#include "formats/steps/step_texts.h"

namespace reprise {

template void rewriteTexts(Step&, const TextRewrite&);
template void rewriteTexts(Check&, const TextRewrite&);
template void rewriteTexts(Target&, const TextRewrite&);

std::string generalisedText(const std::string& text, const std::string& runDir) {
    std::string literal = escapePlaceholders(text);
    if (runDir.size() < 2)
        return literal;
    return literal == runDir ? "${run.dir}" : replaced(literal, runDir + "/", "${run.dir}/");
}

} // namespace reprise
