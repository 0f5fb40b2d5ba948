// Keys that are recorded as they were pressed.
#include "formats/base/keys.h"
#include "formats/base/text.h"
#include "recorder/capture/reducer/rules.h"

namespace reprise::capture {
namespace {

/// What stands for the key in the text of a `keys` step. Empty if nothing does.
std::string textOfKey(const Key& key, const std::optional<Focus>& focus) {
    if (key.isText())
        return key.kind == KeyKind::Space ? " " : key.chord;
    if (key.held.any())
        return {};
    if (key.kind == KeyKind::Backspace)
        return "\b";
    // These two choose from a list of completions, so a replay must wait for that.
    if (focus && focus->completing)
        return {};
    if (key.kind == KeyKind::Tab && focus && focus->element.isEditor && focus->keepsTab)
        return "\t";
    return key.kind == KeyKind::Enter ? "\n" : "";
}

/// With a target, a key finds the focus where it was, however the focus got there.
std::optional<Target> targetOfKey(const std::string& chord, const std::optional<Focus>& focus) {
    if (!focus || chord == escapeChord || focus->completing || focus->element.isInCell() ||
        !focus->canBeTarget())
        return std::nullopt;
    Target target = focus->element.target();
    return target.isFragile() ? std::nullopt : std::optional(std::move(target));
}

Action actionOfRun(const KeyRun& run) {
    Strings chords;
    std::ranges::transform(run.keys, std::back_inserter(chords), &Key::chord);
    // A single letter outside an editor is more likely a command than a text.
    if (!run.isText ||
        (!run.inEditor && !run.isSearch && chords.size() == 1 && canBeReplayed(chords.front())))
        return steps::Press{joinedChords(chords), run.target, run.window};
    const Focus editor{.element = {.isEditor = true}, .keepsTab = true};
    std::string text;
    for (const Key& key : run.keys)
        text += textOfKey(key, editor);
    return steps::Keys{run.target, text, run.window};
}

/// Any other key runs a command, after which a replay must let the app settle.
bool onlyMovesOrEdits(const Key& key) {
    return key.kind == KeyKind::Vertical || key.kind == KeyKind::Editing || key.kind == KeyKind::Backspace;
}

bool continuesRun(const KeyRun& run, const KeyPressed& pressed, bool startsText) {
    const std::optional<Focus>& focus = pressed.focus;
    if (run.focus != (focus ? focus->element.id : ElementId::None))
        return false;
    if (run.isText)
        return !textOfKey(pressed.key, focus).empty() &&
               (run.inEditor || run.keys.back().kind != KeyKind::Enter);
    const bool inSamePlace = run.target ? !(focus && focus->completing) && pressed.key.chord != escapeChord
                                        : run.window == pressed.window();
    return !startsText && inSamePlace && (onlyMovesOrEdits(run.keys.back()) || pressed.key.isAutoRepeat);
}

/// Text waits for more, however long the person thinks. A pause after Enter may be a wait for an answer.
void finishRunAfter(Transition& now, const KeyRun& run, Milliseconds delay) {
    if (run.isSearch)
        delay = now.settings.searchInterval;
    if (!run.inEditor || !run.isText || run.keys.back().kind == KeyKind::Enter)
        finishDraftAfter(now, delay);
}

} // namespace

bool canBeReplayed(const std::string& chord) {
    try {
        parseKeys(chord);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

std::string joinedChords(const Strings& chords) {
    // A comma at the end of a chord would be read as a separator.
    return replaced(joined(chords, " "), "+, ", "+Comma ");
}

Action keyAction(const std::string& chord, const std::optional<Focus>& focus,
                 const Lazy<std::string>& window) {
    if (!canBeReplayed(chord))
        return steps::Gap{"Pressed " + chord};
    if (std::optional<Target> target = targetOfKey(chord, focus))
        return steps::Press{.keys = chord, .target = std::move(target)};
    return steps::Press{.keys = chord, .window = window()};
}

Outcome recordKey(Transition& now, const KeyPressed& pressed, ElementId subject) {
    const Key& key = pressed.key;
    const std::optional<Focus>& focus = pressed.focus;
    const bool inEditor = focus && focus->element.isEditor && !focus->element.readOnly;
    const bool startsText = key.kind == KeyKind::Character || (inEditor && !textOfKey(key, focus).empty());
    if (!startsText && !canBeReplayed(key.chord))
        return record(now, keyAction(key.chord, focus, pressed.window));

    std::optional<KeyRun> run = now.state.draft.run;
    if (run && continuesRun(*run, pressed, startsText)) {
        // A button that Space holds down fires only once.
        if (!key.isAutoRepeat || key.kind != KeyKind::Space || run->isText)
            run->keys.push_back(key);
        run->lastIsDown = true;
        reviseDraft(now, actionOfRun(*run));
    } else {
        run = KeyRun{.focus = focus ? focus->element.id : ElementId::None,
                     .target = targetOfKey(key.chord, focus),
                     .isText = startsText,
                     .inEditor = inEditor,
                     .isSearch = startsText && focus && isViewRole(focus->element.role),
                     .keys = {key}};
        if (!run->target)
            run->window = pressed.window();
        beginDraft(now, actionOfRun(*run), inEditor ? run->focus : subject);
    }
    // The key may yet turn out to be held for a click.
    finishRunAfter(now, *run, continuationDelay);
    now.state.draft.run = std::move(run);
    return Outcome::Recorded;
}

Outcome apply(Transition& now, const KeyReleased& released) {
    const auto isReleased = [&](const Key& key) {
        return !released.scanCode || key.scanCode == released.scanCode;
    };
    if (now.state.heldKey && isReleased(*now.state.heldKey))
        now.state.heldKey.reset();
    if (std::optional<KeyRun>& run = now.state.draft.run;
        run && run->lastIsDown && isReleased(run->keys.back())) {
        run->lastIsDown = false;
        const bool mayGoOn = run->isText || onlyMovesOrEdits(run->keys.back());
        finishRunAfter(now, *run, mayGoOn ? continuationDelay : briefDelay);
    }
    return Outcome::NothingNew;
}

Strings takeHeldKeys(Transition& now, HeldKeys modifiers) {
    State& state = now.state;
    std::optional<KeyRun>& run = state.draft.run;
    // Enter and Escape have done their work as they went down, and may have opened what is clicked now.
    if (run && run->lastIsDown && run->keys.back().isText() && canBeReplayed(run->keys.back().chord)) {
        while (run->keys.size() > 1 && run->keys.back().isAutoRepeat)
            run->keys.pop_back();
        state.heldKey = run->keys.back();
        run->keys.pop_back();
        if (run->keys.empty())
            dropDraft(now);
        else
            reviseDraft(now, actionOfRun(*run));
    }
    Strings held = modifierNames(modifiers);
    if (state.heldKey)
        held.push_back(state.heldKey->kind == KeyKind::Space ? "Space" : state.heldKey->chord);
    return held;
}

} // namespace reprise::capture
