// The clicks and keys that a `type` step stands for. A proof falls back on them if that step differs.
#include "formats/base/text.h"
#include "recorder/capture/reducer/rules.h"

#include <set>

namespace reprise::capture {
namespace {

/// Puts a stand-in where Backspace has erased a character, because that may have been part of a password.
/// Gives the other characters.
std::string hideErased(std::vector<EditInput>& inputs) {
    std::string kept;
    std::size_t backspaces = 0;
    for (auto input = inputs.rbegin(); input != inputs.rend(); ++input) {
        Key* key = std::get_if<Key>(&*input);
        if (key && key->kind == KeyKind::Backspace && !key->held.any()) {
            ++backspaces;
        } else if (!key || !key->isText()) {
            backspaces = 0;
        } else if (backspaces == 0) {
            kept.insert(0, key->kind == KeyKind::Space ? " " : key->chord);
        } else {
            --backspaces;
            // A field that has taken a digit may take nothing else.
            const bool isDigit = key->chord.size() == 1 && key->chord >= "0" && key->chord <= "9";
            *key = {.kind = KeyKind::Character, .chord = isDigit ? "1" : "x"};
        }
    }
    return kept;
}

/// Whether typed text may have been erased other than by Backspace straight after it.
bool mayHaveErasedTypedText(const std::vector<EditInput>& inputs) {
    static const std::set<std::string> harmless{"Left", "Right", "Home", "End", "Enter"};
    bool hasTyped = false;
    bool hasMoved = false;
    for (const EditInput& input : inputs) {
        const Key* key = std::get_if<Key>(&input);
        const auto* click = std::get_if<steps::Click>(std::get_if<Action>(&input));
        const bool isBackspace = key && key->kind == KeyKind::Backspace && !key->held.any();
        if (key && key->isText())
            hasTyped = true;
        else if (key ? harmless.contains(key->chord) : click && isPlain(*click))
            hasMoved = hasTyped;
        else if (hasTyped && (!isBackspace || hasMoved))
            return true;
    }
    return false;
}

/// The field may have refused some. They count in any order, because the caret may have moved in between.
bool hasAllCharacters(const std::string& value, const std::string& typed) {
    const std::string left = lowered(value);
    const std::string right = lowered(typed);
    return std::ranges::includes(std::multiset(left.begin(), left.end()),
                                 std::multiset(right.begin(), right.end()));
}

void addKey(std::vector<Action>& actions, const Key& key, const std::optional<Target>& target) {
    const auto lastAs = [&]<class Kind>(const Kind&) {
        return actions.empty() ? nullptr : std::get_if<Kind>(&actions.back());
    };
    if (key.isText() || (key.kind == KeyKind::Backspace && !key.held.any())) {
        const std::string text = key.kind == KeyKind::Character ? key.chord : key.isText() ? " " : "\b";
        if (auto* run = lastAs(steps::Keys()))
            run->text += text;
        else
            actions.emplace_back(steps::Keys{target, text});
    } else if (auto* run = lastAs(steps::Press())) {
        run->keys = joinedChords({run->keys, key.chord});
    } else {
        actions.emplace_back(steps::Press{key.chord, target});
    }
}

} // namespace

void noteInput(Edit& edit, EditInput input) {
    const Key* key = std::get_if<Key>(&input);
    if (key && (key->passwordCharacter || (!key->isText() && !canBeReplayed(key->chord))))
        edit.inputs.reset();
    if (edit.inputs)
        edit.inputs->push_back(std::move(input));
}

void reviseLastInput(Edit& edit, Action action) {
    if (edit.inputs && !edit.inputs->empty() && std::holds_alternative<Action>(edit.inputs->back()))
        edit.inputs->back() = std::move(action);
}

std::vector<Action> literalOf(const StepDraft& draft) {
    const std::string* value = draft.edit ? std::get_if<std::string>(&draft.edit->value) : nullptr;
    // A replay never leaves the editor of a cell open, so no keys can stand for that step.
    if (!value || !draft.edit->inputs || draft.edit->inCell)
        return {};
    const Edit& edit = *draft.edit;
    std::vector<EditInput> inputs(edit.inputs->begin(),
                                  edit.inputs->begin() + static_cast<std::ptrdiff_t>(edit.inputsInValue));
    if (mayHaveErasedTypedText(inputs) || !hasAllCharacters(*value, hideErased(inputs)))
        return {};
    std::vector<Action> actions;
    for (const EditInput& input : inputs) {
        if (const Key* key = std::get_if<Key>(&input))
            addKey(actions, *key, edit.target);
        else
            actions.push_back(std::get<Action>(input));
    }
    return actions;
}

} // namespace reprise::capture
