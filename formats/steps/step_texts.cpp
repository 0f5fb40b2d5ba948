#include "formats/steps/step_texts.h"

namespace reprise {

template void rewriteTexts(Step&, const TextRewrite&);
template void rewriteTexts(Check&, const TextRewrite&);
template void rewriteTexts(Target&, const TextRewrite&);

std::string withRunDirNamed(const std::string& text, const std::string& runDir) {
    if (runDir.size() < 2)
        return text;
    return text == runDir ? "${run.dir}" : replaced(text, runDir + "/", "${run.dir}/");
}

std::string generalisedText(const std::string& text, const std::string& runDir) {
    return withRunDirNamed(escapePlaceholders(text), runDir);
}

} // namespace reprise
