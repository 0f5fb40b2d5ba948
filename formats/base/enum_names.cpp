#include "formats/base/enum_names.h"

namespace reprise {

std::string spellEnumerator(std::string_view identifier, EnumSpelling spelling) {
    std::string name;
    for (const char letter : identifier) {
        // Not std::toupper, which follows the app's locale, and in Turkish does not turn i into I.
        const bool startsWord = letter >= 'A' && letter <= 'Z';
        const bool isLowerCase = letter >= 'a' && letter <= 'z';
        if (startsWord && !name.empty())
            name += spelling.separator;
        if (startsWord && !spelling.upperCase)
            name += static_cast<char>(letter - 'A' + 'a');
        else if (isLowerCase && spelling.upperCase)
            name += static_cast<char>(letter - 'a' + 'A');
        else
            name += letter;
    }
    return name;
}

} // namespace reprise
