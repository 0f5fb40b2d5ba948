#include "recorder/steps/effect_checks.h"

#include "formats/base/common_subsequence.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/checks.h"
#include "recorder/steps/content_checks.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/outline.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/table.h"

namespace reprise::probe {
namespace {

constexpr qsizetype longestCheckedText = 1000;
constexpr qsizetype mostCheckedRows = 30;
/// "Select all" must leave room for its other effects.
constexpr std::size_t mostCheckMarksOfView = 3;
/// Naming an element is costly, and a whole new page has many.
constexpr std::size_t mostEffectChecks = 16;

/// How much a check says about the app's work, from most to least.
enum class Worth { Content, Change, NewValue, NewState };

struct Effect {
    Worth worth = Worth::Content;
    /// Gives nothing, or throws Failure, if there is no good check of it.
    std::function<std::optional<wire::EffectCheck>()> check;
};

using ElementsByIdentity = std::map<Identity, const CachedElement*>;

ElementsByIdentity listedElementsOf(const ComparedWindows& windows) {
    ElementsByIdentity index;
    for (const CachedElement::Ptr& window : windows)
        window->each([&](const CachedElement& seen) {
            if (!seen.line.isEmpty())
                index[seen.identity] = &seen;
        });
    return index;
}

bool hasDigit(const QString& text) {
    return std::ranges::any_of(text, [](QChar each) { return each.isDigit(); });
}

std::optional<wire::EffectCheck> checkOfText(const ElementPtr& element) {
    const std::optional<QString> text = element->displayedText();
    const QString shown = text.value_or(element->name());
    if (shown.size() > longestCheckedText)
        return std::nullopt;
    const Target target = targetToCheck(element);
    // A label that only its position tells from others is better found by what it says.
    if (target.isFragile() && element->role() == Role::Label && !shown.isEmpty())
        return {{{.target = durableTarget(element, Naming::ToAct)}}};
    return {{{.target = target, .text = shown.toStdString()}}};
}

std::optional<wire::EffectCheck> checkOfView(const ElementPtr& view) {
    wire::EffectCheck made{{.target = durableTarget(view)}};
    const qsizetype count = view->rowCount().value_or(0);
    if (count > 0 && count <= mostCheckedRows && view->tabular())
        made.check.table = tableOf(*view);
    if (!made.check.table || std::ssize(*made.check.table) > mostCheckedRows)
        return {{{.target = made.check.target, .rows = static_cast<int>(count)}}};
    made.columns = toStd(view->tabular()->table()->columnKeys());
    return made;
}

std::optional<wire::EffectCheck> checkOfSelection(const ElementPtr& view) {
    Strings selection = selectionOf(*view);
    if (std::ssize(selection) > mostCheckedRows)
        return std::nullopt;
    return {{{.target = durableTarget(view), .selection = std::move(selection)}}};
}

std::optional<wire::EffectCheck> checkOfState(const ElementPtr& element, ElementState state) {
    return {{{.target = durableTarget(element), .state = {{state}}}}};
}

std::optional<wire::EffectCheck> checkOfWindow(const ElementPtr& window) {
    const QString message = screen::dialogMessage(*window);
    const bool isMessageBox = !message.isEmpty() && screen::describeDialog(*window).kind;
    const QString text = isMessageBox ? message : window->name();
    if (text.isEmpty() || text.size() > longestCheckedText)
        return std::nullopt;
    return {{{.target = durableTarget(window), .text = text.toStdString()}}};
}

/// By its lines alone, because its elements may have gone.
struct RowsOfView {
    std::vector<QString> content;
    std::vector<QString> selected;
    std::vector<std::optional<ElementState>> checkStates;

    explicit RowsOfView(const CachedElement* view) {
        for (const CachedElement::Ptr& row : view ? view->rows : ComparedWindows()) {
            const OutlineParts parts(row->line);
            content.emplace_back(parts.name + parts.restOfNote);
            if (parts.has(ElementState::Selected))
                selected.push_back(content.back());
            checkStates.push_back(parts.checkState());
        }
    }
};

void addEffectsOfView(std::vector<Effect>& effects, const CachedElement& view, const CachedElement* before) {
    const RowsOfView now(&view);
    const RowsOfView then(before);
    if (!before || before->line != view.line || now.content != then.content)
        effects.push_back({Worth::Content, std::bind_front(checkOfView, view.element)});
    if (now.selected != then.selected)
        effects.push_back({Worth::Change, std::bind_front(checkOfSelection, view.element)});
    std::size_t marks = 0;
    for (const auto& [at, earlier] : longestCommonSubsequence(now.content, then.content)) {
        const std::optional<ElementState> state = now.checkStates[at];
        if (state && state != then.checkStates[earlier] && ++marks <= mostCheckMarksOfView)
            effects.push_back({Worth::Change, std::bind_front(checkOfState, view.rows[at]->element, *state)});
    }
}

/// For an element whose line is new or has changed.
void addEffectsOfControl(std::vector<Effect>& effects, const CachedElement& seen,
                         const CachedElement* before) {
    using enum Role;
    using enum ElementState;
    const ElementPtr& element = seen.element;
    const OutlineParts now(seen.line);
    const OutlineParts then(before ? before->line : QString());
    const Worth worthOfState = before ? Worth::Change : Worth::NewState;
    if (const auto checked = now.checkState(); checked && checked != then.checkState())
        effects.push_back({worthOfState, std::bind_front(checkOfState, element, *checked)});
    if (now.has(Disabled) != then.has(Disabled))
        effects.push_back(
            {worthOfState, std::bind_front(checkOfState, element, now.has(Disabled) ? Disabled : Enabled)});
    if (before && now.name == then.name && now.value == then.value)
        return;
    if (seen.role == Window || seen.role == Dialog) {
        effects.push_back({Worth::Content, std::bind_front(checkOfWindow, element)});
    } else if (screen::isTrayItem(*element)) {
        effects.push_back({Worth::Content, std::bind_front(checkOfText, element)});
    } else if (seen.role == Label || seen.role == StatusBar) {
        // A new label with no caption, id or number is most likely a caption itself.
        if (before || hasDigit(element->name()) ||
            element->text().value_or(element->name()) != element->name())
            effects.push_back({Worth::Content, std::bind_front(checkOfText, element)});
        else if (!element->id().isEmpty() && !element->captioned())
            effects.push_back({Worth::NewState, std::bind_front(checkOfText, element)});
    } else if (Roles{Text, Spin, Date, Slider, Combo, Progress, Tabs, Calendar}.contains(seen.role)) {
        effects.push_back({before ? Worth::Change : Worth::NewValue, std::bind_front(checkOfText, element)});
    }
}

/// Only what can be named without being there: a dialog, or a label with an id in a window that stays.
void addWhatHasGone(std::vector<Effect>& effects, const ComparedWindows& before,
                    const ElementsByIdentity& now) {
    const auto addGone = [&](Target target, Worth worth) {
        effects.push_back({worth, [target = std::move(target)] {
                               return wire::EffectCheck{{.target = target, .shown = false}};
                           }});
    };
    for (const CachedElement::Ptr& window : before) {
        const bool stays = now.contains(window->identity);
        if (!stays && window->role == Role::Dialog)
            addGone({.role = Role::Dialog}, Worth::Change);
        if (stays)
            window->each([&](const CachedElement& seen) {
                if (seen.role == Role::Label && !seen.line.isEmpty() && !now.contains(seen.identity) &&
                    seen.element->alive() && !seen.id().isEmpty())
                    addGone({.role = Role::Label, .id = seen.id().toStdString()}, Worth::NewState);
            });
    }
}

} // namespace

std::vector<wire::EffectCheck> checksOfEffects(const ComparedWindows& before, const ComparedWindows& after) {
    const ElementsByIdentity then = listedElementsOf(before);
    std::vector<Effect> effects;
    for (const CachedElement::Ptr& window : after)
        window->each([&](const CachedElement& seen) {
            const auto twin = then.find(seen.identity);
            const CachedElement* earlier =
                twin != then.end() && twin->second->element->alive() ? twin->second : nullptr;
            if (seen.line.isEmpty() || earlier == &seen || seen.element->hostCell())
                return;
            if (isViewRole(seen.role))
                addEffectsOfView(effects, seen, earlier);
            else if (!earlier || earlier->line != seen.line)
                addEffectsOfControl(effects, seen, earlier);
        });
    addWhatHasGone(effects, before, listedElementsOf(after));
    std::ranges::stable_sort(effects, {}, &Effect::worth);

    std::vector<wire::EffectCheck> checks;
    for (std::size_t at = 0; at < std::min(effects.size(), mostEffectChecks); ++at) {
        try {
            std::optional<wire::EffectCheck> made = effects[at].check();
            if (!made || !made->check.target || made->check.target->isFragile())
                continue;
            verifyCheck(made->check, *made->check.target);
            checks.push_back(std::move(*made));
        } catch (const Failure&) {
            // Such as a text that cannot be read, or a dialog that has given way to another.
        }
    }
    return checks;
}

} // namespace reprise::probe
