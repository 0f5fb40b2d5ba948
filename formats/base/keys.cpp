#include "formats/base/keys.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

namespace reprise {
namespace {

constexpr std::array modifierSpellings{"Ctrl", "Alt", "Shift", "Meta"};

using Spellings = std::map<std::string, std::string>;

const Spellings& keyNames() {
    static const Spellings names = [] {
        Spellings all{{"Enter", "Return"},    {"NumEnter", "Enter"},   {"Escape", "Esc"},
                      {"Delete", "Del"},      {"Insert", "Ins"},       {"PageUp", "PgUp"},
                      {"PageDown", "PgDown"}, {"ArrowUp", "Up"},       {"ArrowDown", "Down"},
                      {"ArrowLeft", "Left"},  {"ArrowRight", "Right"}, {"Plus", "+"},
                      {"Comma", ","}};
        for (const char* name :
             {"Return", "Esc",       "Del",  "Ins", "PgUp",  "PgDown", "Up",    "Down",  "Left", "Right",
              "Tab",    "Backspace", "Home", "End", "Space", "Menu",   "Pause", "Print", "Back", "Forward"})
            all[name] = name;
        for (int number = 1; number <= 24; ++number) {
            const std::string name = std::string("F").append(std::to_string(number));
            all[name] = name;
        }
        return all;
    }();
    return names;
}

template <class Meaning>
Meaning lookUp(std::string_view name, const std::map<std::string, Meaning>& spellings,
               const std::string& what) {
    std::vector<std::string> known;
    for (const auto& [spelling, canonical] : spellings) {
        if (lowered(spelling) == lowered(name))
            return canonical;
        known.push_back(spelling);
    }
    throw badInput("unknown " + what + " " + inQuotes(clipped(name, 30)) + ". " + suggestion(name, known));
}

const std::map<std::string, Modifier>& modifierNames() {
    static const auto modifiers = [] {
        std::map<std::string, Modifier> all{{"Control", Modifier::Ctrl}};
        for (std::size_t index = 0; index < modifierSpellings.size(); ++index)
            all[modifierSpellings[index]] = static_cast<Modifier>(index);
        return all;
    }();
    return modifiers;
}

Chord parseChord(std::string_view text) {
    Chord chord;
    // A plus sign at the start of what is left is the key itself, as in "Ctrl++".
    for (auto plus = text.find('+', 1); plus != std::string_view::npos; plus = text.find('+', 1)) {
        chord.modifiers.push_back(modifierName(modifierNamed(text.substr(0, plus))));
        text.remove_prefix(plus + 1);
    }
    const auto characters = std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
    if (characters == 0)
        throw badInput("'keys' ends with a modifier. Name a key too, as in \"Ctrl+S\".");
    chord.key = characters == 1 ? std::string(text) : lookUp(text, keyNames(), "key");
    return chord;
}

} // namespace

std::string modifierName(Modifier modifier) {
    return modifierSpellings.at(static_cast<std::size_t>(modifier));
}

Modifier modifierNamed(std::string_view name) {
    return lookUp(name, modifierNames(), "modifier");
}

std::optional<Modifier> modifierIfNamed(std::string_view name) {
    for (const auto& [spelling, modifier] : modifierNames())
        if (lowered(spelling) == lowered(name))
            return modifier;
    return std::nullopt;
}

void requireHeldKey(const std::string& name) {
    try {
        if (const std::vector<Chord> chords = parseKeys(name);
            chords.size() == 1 && chords.front().modifiers.empty())
            return;
    } catch (const Refusal&) {
        // It is a modifier, or more likely a misspelt modifier than a misspelt key.
    }
    modifierNamed(name);
}

std::vector<Chord> parseKeys(std::string_view keys) {
    std::vector<Chord> chords;
    std::istringstream words{std::string(keys)};
    for (std::string word; words >> word;) {
        if (word.size() > 1 && word.back() == ',' && !words.eof())
            word.pop_back();
        chords.push_back(parseChord(word));
    }
    if (chords.empty())
        throw badInput("'keys' is empty. Name a key, such as \"Enter\", \"Space\" or \"Ctrl+S\".");
    return chords;
}

} // namespace reprise
