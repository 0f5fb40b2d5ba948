#include "recorder/steps/keyboard.h"

#include "recorder/platform/paint_pacer.h"
#include "recorder/runtime/context.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/error_boxes.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/screen.h"

namespace reprise::probe {
namespace {

Task<> focusViewItem(Job& job, const Element& element, const ViewItem& item) {
    if (!item.isCurrent())
        co_await clickPlainly(job, element);
    // Focusing the view would close the cell's editor.
    if (const ElementPtr editor = item.control(ViewItem::rolesOf(ViewItem::Editor::Text));
        editor && editor->is(ElementState::Focused))
        co_return;
    const ElementPtr view = element.owner();
    co_await focusElement(job, *view);
}

/// A password field that reveals its text no longer asks the input method to hide it.
bool focusIsInPassword() {
    bool found = input::focusHidesText();
    if (const ElementPtr front = found ? nullptr : screen::frontWindow())
        context().elementCache().of(front, false)->each([&](const CachedElement& seen) {
            found = found || (seen.role == Role::Password && seen.element->is(ElementState::Focused));
        });
    return found;
}

bool typesCharacter(const Key& key) {
    return !key.text.isEmpty() && key.text.front().category() != QChar::Other_Control &&
           !(key.modifiers & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
}

Task<> pressInFront(Job& job, const Key& key, bool isFirst) {
    const std::function<QWindow*()> window = screen::keyboardWindow;
    job.mayPressShortcut = true;
    // A key before this one may have opened an error box.
    if (const ElementPtr front = isFirst ? nullptr : screen::frontWindow())
        requireExpectedIfError(job, *front);
    co_await job.prepare([] {
        if (const ElementPtr front = screen::frontWindow())
            front->activateWindow();
    });
    co_await input::press(job, window, key);
    co_await job.idle();
}

/// A web page that is busy with the keys is waited for, and not judged by what it showed before.
Task<> awaitReading(Job& job, const Element& element) {
    const std::function<void()> requireRead = [&] {
        if (element.isReachable() && element.lagsBehind())
            throw notActionable(element.describe() + " is in a web page that does not answer");
    };
    if (element.identity().kind == Identity::PageNode)
        co_await job.until(requireRead);
}

} // namespace

Task<> focusElement(Job& job, const Element& element) {
    if (const ViewItem* item = element.viewItem()) {
        co_await focusViewItem(job, element, *item);
        co_return;
    }
    const Focusable* focusable = element.focusable();
    if (!focusable)
        throw element.cannot("cannot take the keyboard focus");
    element.requireClickable();
    co_await job.prepare([&] {
        element.activateWindow();
        if (!focusable->hasFocus())
            focusable->takeFocus();
    });
    if (const ElementPtr host = focusable->focusHost())
        co_await focusElement(job, *host);
    co_await job.catchUp();
    if (!focusable->hasFocus() && !focusable->isTopLevel())
        throw notActionable(element.describe() + " did not take the keyboard focus");
}

Task<> sendKeys(Job& job, const Element& element, std::vector<Key> keys) {
    const std::function<QWindow*()> window = [&] {
        // If an editor closes or a dialog opens, the rest of the text must not go to something else.
        if (const ElementPtr blocker = element.blocker(); blocker && !screen::isPopup(*blocker))
            throw notActionable("typing into " + element.describe() + " was cut short by " +
                                screen::describeBlocker(*blocker));
        return screen::handleOf(*element.window());
    };
    co_await awaitReading(job, element);
    PaintPacer pacer(keys.size() > 1 ? element.window()->propertyHolder() : nullptr);
    for (const Key& key : keys)
        co_await input::press(job, window, key, &pacer);
    co_await awaitReading(job, element);
}

Task<> pressKeys(Job& job, const std::string& names) {
    const std::vector<Key> keys = input::keysNamed(names);
    for (const Key& key : keys) {
        if (typesCharacter(key) && focusIsInPassword())
            throw refused("the focus is in a password field, and the keys of 'press' are logged. Use `type` "
                          "with a 'secret'");
        co_await pressInFront(job, key, &key == keys.data());
    }
}

Task<> typeAtCaret(Job& job, const QString& text) {
    const std::vector<Key> keys = input::keystrokesFor(text);
    for (const Key& key : keys) {
        if (focusIsInPassword())
            throw refused("the focus is in a password field, and the text of 'keys' is logged. Use `type` "
                          "with a 'secret'");
        co_await pressInFront(job, key, &key == keys.data());
        // The timeout is for each key, so that a long text does not use it up.
        job.startPhase(job.request().timeout);
    }
}

Task<> whileHolding(Job& job, const Element& element, const Strings& names,
                    const std::function<Task<>()>& work) {
    const std::vector<Key> keys = input::heldKeysNamed(names);
    const auto send = [](QEvent::Type type, const Key& key) -> std::function<void()> {
        const ElementPtr front = screen::frontWindow();
        return [window = QPointer(front ? screen::handleOf(*front) : nullptr), type, key] {
            input::key(window, type, key);
        };
    };
    std::size_t down = 0;
    std::optional<Failure> failure;
    try {
        if (!keys.empty())
            co_await job.prepare([&] { element.activateWindow(); });
        for (; down < keys.size(); ++down)
            co_await job.deliver(send(QEvent::KeyPress, keys[down]));
        co_await work();
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    for (; down > 0; --down) {
        Key key = keys[down - 1];
        // Qt itself takes a modifier out of the event of its own key.
        key.modifiers =
            input::modifiersNamed({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(down)});
        co_await job.finish(send(QEvent::KeyRelease, key));
    }
    if (failure)
        throw Failure(*failure);
}

} // namespace reprise::probe
