#include "formats/reports/markup.h"

#include "formats/base/text.h"

namespace reprise {

std::string tag(const std::string& name, const std::string& content, const std::string& attributes) {
    return "<" + name + attributes + ">" + content + "</" + name + ">";
}

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + escapeMarkup(value) + "\"";
}

std::string words(const std::string& text) {
    return escapeMarkup(text, false);
}

} // namespace reprise
