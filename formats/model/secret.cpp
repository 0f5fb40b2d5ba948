#include "formats/model/secret.h"

#include "formats/base/text.h"

namespace reprise {

std::string secretAlias(std::string_view fieldName, const std::function<bool(const std::string&)>& fits) {
    const std::string words = slug(fieldName, '_');
    const std::string stem = words.empty() ? "password" : words;
    std::string alias = stem;
    for (int number = 2; !fits(alias); ++number)
        alias = stem + "_" + std::to_string(number);
    return alias;
}

} // namespace reprise
