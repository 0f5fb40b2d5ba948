#include "formats/reports/markup.h"

#include "formats/base/text.h"

namespace reprise {

std::string tag(const std::string& name, const std::string& content, const std::string& attributes) {
    // The content may be a whole page of pictures, and a string that grows takes twice its size.
    std::string text;
    text.reserve(2 * name.size() + attributes.size() + content.size() + std::string_view("<></>").size());
    text.append("<")
        .append(name)
        .append(attributes)
        .append(">")
        .append(content)
        .append("</")
        .append(name)
        .append(">");
    return text;
}

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + escapeMarkup(value) + "\"";
}

std::string words(const std::string& text) {
    return escapeMarkup(text, false);
}

} // namespace reprise
