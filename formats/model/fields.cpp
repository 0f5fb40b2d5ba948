#include "formats/model/fields.h"

#include "formats/base/text.h"

namespace reprise {

std::string pointerInto(const std::string& parent, std::string_view key) {
    return parent + "/" + replaced(replaced(std::string(key), "~", "~0"), "/", "~1");
}

std::string FieldPath::pointer() const {
    if (!parent)
        return {};
    return pointerInto(parent->pointer(), isItem ? std::to_string(index) : std::string(name));
}

} // namespace reprise
