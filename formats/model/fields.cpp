#include "formats/model/fields.h"

namespace reprise {

std::string FieldPath::pointer() const {
    if (!parent)
        return {};
    return parent->pointer().append("/").append(isItem ? std::to_string(index) : std::string(name));
}

} // namespace reprise
